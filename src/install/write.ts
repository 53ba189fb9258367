import { rmSync } from "node:fs";
import { join } from "node:path";
import { LOCK_FILE } from "../model/lock-schema.ts";
import { removeLeftovers, writeAtomically } from "../system/atomic-write.ts";
import { assertWritable, readIfThere, removeFolderIfEmpty, resolveLinks } from "../system/disk.ts";
import { InputError } from "../system/errors.ts";
import { backUp, keepSpareLock } from "./backups.ts";
import type { EditSet, Footprint, InstallPlace } from "./edits.ts";
import { readersForScope } from "./locations.ts";
import { lockBytes } from "./lock-file.ts";
import { isIntact } from "./own-files.ts";
import { type Edit, isSameContent } from "./workspace.ts";

/**
 * Makes the edits, and returns the folder of the backups if it took any. The lock file comes first
 * and last, so wherever a kill strikes, it accounts for all that is ours.
 */
export function writeEdits(
  outcome: EditSet,
  place: InstallPlace,
  { owned, keepsBackups }: { owned: Footprint; keepsBackups: boolean },
): string | null {
  const readers = readersForScope(place.scope);
  const lockPath = resolveLinks(join(place.installFolder, LOCK_FILE));
  for (const { realPath } of outcome.edits) assertWritable(realPath);
  for (const path of outcome.examined) removeLeftovers(path);

  const worthSaving = outcome.edits.filter(
    (edit) => edit.realPath !== lockPath && holdsWorkOfOthers(edit, owned),
  );
  const backup = keepsBackups ? backUp(worthSaving, place) : null;
  if (outcome.interimLock && outcome.edits.length) {
    writeAtomically(lockPath, lockBytes(outcome.interimLock), readers);
  }
  for (const { realPath, before, after } of outcome.edits.filter(
    (edit) => edit.realPath !== lockPath,
  )) {
    // The CLI writes its settings too, and knows nothing of our turn-taking.
    if (!isSameContent(readIfThere(realPath), before)) throw changedMeanwhile(realPath);
    if (after) writeAtomically(realPath, after, readers);
    else rmSync(realPath);
  }
  for (const folder of outcome.folders) removeFolderIfEmpty(folder);

  if (keepsBackups && place.scope !== "managed") keepSpareLock(outcome.lock, place);
  if (!outcome.lock) rmSync(lockPath, { force: true });
  else if (outcome.edits.length) writeAtomically(lockPath, lockBytes(outcome.lock), readers);
  return backup;
}

export function changedMeanwhile(file: string): InputError {
  return new InputError("This changed meanwhile, so it was not written. Run the command again.", {
    file,
  });
}

function holdsWorkOfOthers({ name, before, shared }: Edit, owned: Footprint): boolean {
  if (!before) return false;
  return shared || !owned.files.some((old) => old.path === name && isIntact(before, old, "."));
}
