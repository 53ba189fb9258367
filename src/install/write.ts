import { rmSync } from "node:fs";
import { join } from "node:path";
import { LOCK_FILE } from "../model/lock-schema.ts";
import { removeLeftovers, writeAtomically } from "../system/atomic-write.ts";
import { assertWritable, readIfExists, removeFolderIfEmpty, resolveLinks } from "../system/disk.ts";
import { InputError } from "../system/errors.ts";
import { backUp, keepSpareLock } from "./backups.ts";
import type { EditSet, Footprint, InstallPlace } from "./edits.ts";
import { readersForScope } from "./locations.ts";
import { lockBytes } from "./lock-file.ts";
import { isIntact } from "./own-files.ts";
import { type Edit, isSameContent } from "./workspace.ts";

/**
 * Writes the edits, and returns the backup folder if one was made. The lock file is written first
 * and last, so it lists everything of ours at whatever point the process is killed.
 */
export function writeEdits(
  editSet: EditSet,
  place: InstallPlace,
  { owned, keepsBackups }: { owned: Footprint; keepsBackups: boolean },
): string | null {
  const readers = readersForScope(place.scope);
  const lockPath = resolveLinks(join(place.installFolder, LOCK_FILE));
  for (const { realPath } of editSet.edits) assertWritable(realPath);
  for (const path of editSet.examined) removeLeftovers(path);

  const toBackUp = editSet.edits.filter(
    (edit) => edit.realPath !== lockPath && hasContentFromOthers(edit, owned),
  );
  const backup = keepsBackups ? backUp(toBackUp, place) : null;
  if (editSet.interimLock && editSet.edits.length) {
    writeAtomically(lockPath, lockBytes(editSet.interimLock), readers);
  }
  for (const { realPath, before, after } of editSet.edits.filter(
    (edit) => edit.realPath !== lockPath,
  )) {
    // The CLI also writes its settings, and does not take our mutex.
    if (!isSameContent(readIfExists(realPath), before)) throw changedMeanwhile(realPath);
    if (after) writeAtomically(realPath, after, readers);
    else rmSync(realPath);
  }
  for (const folder of editSet.folders) removeFolderIfEmpty(folder);

  if (keepsBackups && place.scope !== "managed") keepSpareLock(editSet.lock, place);
  if (!editSet.lock) rmSync(lockPath, { force: true });
  else if (editSet.edits.length) writeAtomically(lockPath, lockBytes(editSet.lock), readers);
  return backup;
}

export function changedMeanwhile(file: string): InputError {
  return new InputError("This changed meanwhile, so it was not written. Run the command again.", {
    file,
  });
}

function hasContentFromOthers({ name, before, shared }: Edit, owned: Footprint): boolean {
  if (!before) return false;
  return shared || !owned.files.some((old) => old.path === name && isIntact(before, old, "."));
}
