import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { LOCK_FILE, type Lock } from "../model/lock-schema.ts";
import { readIfExists, resolveLinks } from "../system/disk.ts";
import { InputError } from "../system/errors.ts";
import { backupFolder } from "./backups.ts";
import {
  computeEdits,
  type EditSet,
  type Footprint,
  type InstallPlace,
  NO_FOOTPRINT,
} from "./edits.ts";
import { readLock } from "./lock-file.ts";
import { withInstallMutex } from "./mutex.ts";
import type { Plan } from "./plan.ts";
import { type Disk, isSameContent } from "./workspace.ts";
import { changedMeanwhile, writeEdits } from "./write.ts";

export interface ApplyOptions {
  /** Write every path below this folder instead of `/`, and keep no backups. */
  under?: string;
  /** The preview that the user confirmed. Nothing is written if the edits differ from it. */
  confirmed?: EditSet;
  /** The footprint to assume when the lock file is missing. */
  fallback?: Footprint;
}

export interface Applied extends EditSet {
  /** The folder with the previous contents of the changed files. */
  backup: string | null;
}

const DISK: Disk = { resolveLinks, read: readIfExists, exists: existsSync };

/** What `applyPlan` would do. */
export function previewPlan(plan: Plan, options: ApplyOptions = {}): EditSet {
  const place = placeUnder(plan, options.under);
  return computeAgainstLock(place, planUnder(plan, options.under), options).editSet;
}

/** Writes the plan to disk, and removes anything of ours that is not in it. */
export function applyPlan(plan: Plan, options: ApplyOptions = {}): Applied {
  return applyExclusively(placeUnder(plan, options.under), planUnder(plan, options.under), options);
}

/** What `removeInstall` would do. */
export function previewRemoval(place: InstallPlace, options: ApplyOptions = {}): EditSet {
  return computeAgainstLock(placeUnder(place, options.under), null, options).editSet;
}

/** Removes everything that an install added, and keeps what others have added since. */
export function removeInstall(place: InstallPlace, options: ApplyOptions = {}): Applied {
  return applyExclusively(placeUnder(place, options.under), null, options);
}

/** The lock of an install, or its spare copy if the runtime is there and the lock is not. */
export function readLockOrSpare(place: InstallPlace, under?: string): Lock | null {
  const { installFolder } = placeUnder(place, under);
  const hasSpare = under === undefined && existsSync(join(installFolder, "rules.json"));
  return readLock(installFolder) ?? (hasSpare ? readLock(backupFolder(place)) : null);
}

function applyExclusively(place: InstallPlace, plan: Plan | null, options: ApplyOptions): Applied {
  return withInstallMutex(place, () => {
    const { editSet, owned } = computeAgainstLock(place, plan, options);
    if (options.confirmed) assertSameEdits(editSet, options.confirmed);
    const keepsBackups = options.under === undefined;
    return { ...editSet, backup: writeEdits(editSet, place, { owned, keepsBackups }) };
  });
}

function computeAgainstLock(
  place: InstallPlace,
  plan: Plan | null,
  { under, fallback }: ApplyOptions,
): { editSet: EditSet; owned: Footprint } {
  const lock = under === undefined ? readLockOrSpare(place) : readLock(place.installFolder);
  const file = join(place.installFolder, LOCK_FILE);
  if (lock && lock.scope !== place.scope) {
    throw new InputError(`This records a ${lock.scope} install, not a ${place.scope} one.`, {
      file,
    });
  }
  const dropped = lock?.targets.find(
    (old) => plan && !plan.targets.some(({ platform }) => platform === old.platform),
  );
  if (dropped) {
    const message = `This would drop the install for ${dropped.platform}.`;
    throw new InputError(`${message} Run the command again, or uninstall first.`, { file });
  }
  const owned = lock ?? fallback ?? NO_FOOTPRINT;
  return { editSet: computeEdits(place, plan, owned, DISK), owned };
}

function assertSameEdits(current: EditSet, confirmed: EditSet): void {
  for (const edit of current.edits) {
    const previewed = confirmed.edits.find(({ realPath }) => realPath === edit.realPath);
    const isUnchanged =
      previewed &&
      isSameContent(previewed.before, edit.before) &&
      isSameContent(previewed.after, edit.after);
    if (!isUnchanged) throw changedMeanwhile(edit.realPath);
  }
}

function placeUnder({ scope, root, installFolder }: InstallPlace, under?: string): InstallPlace {
  return { scope, root: rebasePath(under, root), installFolder: rebasePath(under, installFolder) };
}

function planUnder(plan: Plan, under?: string): Plan {
  const changes = plan.changes.map((change) => ({
    ...change,
    path: rebasePath(under, change.path),
  }));
  return { ...plan, ...placeUnder(plan, under), changes };
}

function rebasePath(under: string | undefined, path: string): string {
  return resolve(under === undefined ? path : join(under, path.replace(/^[A-Z]:/i, "")));
}
