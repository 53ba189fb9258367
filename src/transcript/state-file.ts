import { renameSync } from "node:fs";
import { dirname } from "node:path";
import { ensureFolder, readPlain, writePlain } from "../system/plain-files.ts";

/** A file name for any text: its readable end, and a checksum that costs no `node:crypto`. */
export function fileNameFor(text: string): string {
  let sum = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) sum = Math.imul(sum ^ text.charCodeAt(at), 0x01000193);
  return `${text.slice(-48).replace(/\W/g, "_")}-${(sum >>> 0).toString(16)}`;
}

/** What `writeState` left. All of it can be done without, so anything else reads as absent. */
export function readState<State>(file: string): State | undefined {
  try {
    const { schema, state } = JSON.parse(readPlain(file).toString());
    return schema === 1 ? state : undefined;
  } catch {
    return undefined;
  }
}

/** Replaces the file in one step, and says whether it could. */
export function writeState(file: string, state: object): boolean {
  try {
    ensureFolder(dirname(file), 0o700);
    const draft = `${file}.${process.pid}`;
    writePlain(draft, JSON.stringify({ schema: 1, state }), "write");
    renameSync(draft, file);
    return true;
  } catch {
    return false;
  }
}
