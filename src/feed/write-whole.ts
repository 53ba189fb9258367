import { renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { ensureFolder } from "../system/plain-files.ts";

/** Replaces a file in one step, readable by its owner alone, so that a crash leaves the old one. */
export function writeWhole(path: string, text: string): void {
  ensureFolder(dirname(path), 0o700);
  const temporary = `${path}.${process.pid}.tmp`;
  try {
    writeFileSync(temporary, text, { mode: 0o600, flush: true });
    renameSync(temporary, path);
  } finally {
    rmSync(temporary, { force: true });
  }
}
