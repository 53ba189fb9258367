import { readdirSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { ensureFolder, writeRegularFile } from "../../system/regular-files.ts";
import { tryOrUndefined } from "../../system/try-or-undefined.ts";
import { gatesFolder } from "./state-paths.ts";

const KEPT_MILLISECONDS = 30 * 24 * 60 * 60 * 1000;

/** The size of a file, which is 0 for one that is missing. */
export function fileSize(file: string): number {
  return tryOrUndefined(() => statSync(file, { throwIfNoEntry: false })?.size) ?? 0;
}

function makeRoomFor(file: string): void {
  const folder = dirname(file);
  ensureFolder(folder, 0o700);
  for (const name of folder === gatesFolder() ? [] : readdirSync(folder)) {
    const path = join(folder, name);
    tryOrUndefined(() => statSync(path).mtimeMs < Date.now() - KEPT_MILLISECONDS && rmSync(path));
  }
}

/** Writes or appends, and says whether it could. A new file clears away its old neighbours. */
export function writeGateFile(
  file: string,
  content: string | Uint8Array,
  how: "write" | "append",
): boolean {
  const stored = tryOrUndefined(() => {
    if (fileSize(file) === 0) makeRoomFor(file);
    writeRegularFile(file, content, how);
    return true;
  });
  return stored ?? false;
}
