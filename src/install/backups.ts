import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { LOCK_FILE, type Lock } from "../model/lock-schema.ts";
import { writeAtomically } from "../system/atomic-write.ts";
import { assertWritable } from "../system/disk.ts";
import { sha256 } from "../system/hash.ts";
import { ensureFolder } from "../system/regular-files.ts";
import { stateFolder } from "../system/user-folders.ts";
import type { InstallPlace } from "./edits.ts";
import { lockBytes } from "./lock-file.ts";
import type { Edit } from "./workspace.ts";

/**
 * The folder for an install's backups and spare lock. A managed install writes nothing in a home.
 */
export function backupFolder({ scope, root, installFolder }: InstallPlace): string {
  if (scope === "managed") return join(installFolder, "backups");
  return join(stateFolder(), "backups", `${basename(root)}-${sha256(installFolder).slice(0, 8)}`);
}

/**
 * Saves the files' previous contents in a new folder that only this user can read, and returns it.
 */
export function backUp(edits: Edit[], place: InstallPlace): string | null {
  if (!edits.length) return null;
  const parent = backupFolder(place);
  assertWritable(join(parent, LOCK_FILE));
  ensureFolder(parent, 0o700);
  const time = new Date().toISOString().slice(0, 19).replaceAll(":", "");
  const folder = mkdtempSync(join(parent, `${time}-`));
  for (const { name, before } of edits) {
    const copy = join(folder, name.replace(/^(\.\.\/)+/, ""));
    ensureFolder(dirname(copy));
    writeFileSync(copy, before ?? "", { mode: 0o600, flush: true });
  }
  return folder;
}

/** Keeps the copy of the lock that `uninstall` falls back on, or with null removes it. */
export function keepSpareLock(lock: Lock | null, place: InstallPlace): void {
  const folder = backupFolder(place);
  try {
    rmSync(join(folder, LOCK_FILE), { force: true });
    if (!lock) return;
    ensureFolder(folder, 0o700);
    writeAtomically(join(folder, LOCK_FILE), lockBytes(lock));
  } catch {
    // A home that cannot be written, as in many containers, is no reason to fail an install.
  }
}
