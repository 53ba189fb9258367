import { readdirSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { ensureFolder, writeRegularFile } from "../../system/regular-files.ts";
import { tryOrUndefined } from "../../system/try-or-undefined.ts";
import { gatesFolder } from "./state-paths.ts";

export const RETENTION_MILLISECONDS = 30 * 24 * 60 * 60 * 1000;

/** The size of a file, which is 0 for one that is missing. */
export function fileSize(file: string): number {
  return tryOrUndefined(() => statSync(file, { throwIfNoEntry: false })?.size) ?? 0;
}

/** Makes the folder of a new file, and deletes the expired files in it. */
export function prepareFolder(file: string): void {
  const folder = dirname(file);
  ensureFolder(folder, 0o700);
  for (const name of folder === gatesFolder() ? [] : readdirSync(folder)) {
    const path = join(folder, name);
    tryOrUndefined(
      () => statSync(path).mtimeMs < Date.now() - RETENTION_MILLISECONDS && rmSync(path),
    );
  }
}

/**
 * Writes or appends, and returns false on failure. Creating a session file also deletes the expired
 * ones in its folder.
 */
export function writeGateFile(
  file: string,
  content: string | Uint8Array,
  how: "write" | "append",
): boolean {
  const stored = tryOrUndefined(() => {
    if (fileSize(file) === 0) prepareFolder(file);
    writeRegularFile(file, content, how);
    return true;
  });
  return stored ?? false;
}
