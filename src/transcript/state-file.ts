import { writeAtomically } from "../system/atomic-write.ts";
import { checksum } from "../system/checksum.ts";
import { isObject } from "../system/json.ts";
import { tryReadJson } from "../system/json-file.ts";

/** A file name for any text: its readable end, and a checksum of the whole. */
export function fileNameFor(text: string): string {
  return `${text.slice(-48).replace(/\W/g, "_")}-${checksum(text)}`;
}

/** What `writeState` stored. State can be rebuilt, so a damaged file reads as absent. */
export function readState<State>(file: string): State | undefined {
  const stored = tryReadJson(file);
  return isObject(stored) && stored.schema === 1 ? (stored.state as State) : undefined;
}

/** Replaces the file atomically. Returns false if it could not be written. */
export function writeState(file: string, state: object): boolean {
  try {
    writeAtomically(file, JSON.stringify({ schema: 1, state }), "private");
    return true;
  } catch {
    return false;
  }
}
