// A script may hide what a shim prints, so a shim also leaves a note for the hook after the call.
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { readRegularFile } from "../../system/regular-files.ts";
import { tryOrUndefined } from "../../system/try-or-undefined.ts";
import type { Caller } from "../caller.ts";
import { writeGateFile } from "../gates/gate-files.ts";

const ownNote = (folder: string): string => join(folder, "notes", String(process.pid));

/** Replaces this process's note. */
export function leaveNote(folder: string, text: string): void {
  writeGateFile(ownNote(folder), text, "write");
}

export function withdrawNote(folder: string): void {
  tryOrUndefined(() => rmSync(ownNote(folder), { force: true }));
}

/** Removes the notes, and returns each different text. */
export function takeNotes(folder: string, caller: Caller): string[] {
  const names = tryOrUndefined(() => readdirSync(join(folder, "notes"))) ?? [];
  const texts = names.map((name) =>
    tryOrUndefined(() => {
      const file = join(folder, "notes", name);
      const text = readRegularFile(file).toString();
      caller.onceAnswered(() => rmSync(file));
      return text;
    }),
  );
  return [...new Set(texts.flatMap((text) => text || []))];
}
