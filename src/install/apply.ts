import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { LOCK_FILE, type Lock } from "../model/lock-schema.ts";
import { readIfThere, resolveLinks } from "../system/disk.ts";
import { InputError } from "../system/errors.ts";
import { backupFolder } from "./backups.ts";
import {
  computeEdits,
  type EditSet,
  type Footprint,
  type InstallPlace,
  NO_FOOTPRINT,
} from "./edits.ts";
import { withInstallLock } from "./install-lock.ts";
import { readLock } from "./lock-file.ts";
import type { Plan } from "./plan.ts";
import { type Disk, isSameContent } from "./workspace.ts";
import { changedMeanwhile, writeEdits } from "./write.ts";

export interface ApplyOptions {
  /** Write every path below this folder instead of `/`, and keep no backups. */
  under?: string;
  /** The preview that a person agreed to. Nothing is written if it no longer holds. */
  confirmed?: EditSet;
  /** Where to look for an install whose lock file is gone. */
  fallback?: Footprint;
}

export interface Applied extends EditSet {
  /** The folder that holds the former bytes of what changed. */
  backup: string | null;
}

const DISK: Disk = { resolveLinks, read: readIfThere, exists: existsSync };

/** What `applyPlan` would do. */
export function previewPlan(plan: Plan, options: ApplyOptions = {}): EditSet {
  const moved = placeUnder(plan, options.under);
  return compute(moved, planUnder(plan, options.under), options).outcome;
}

/** Makes the disk hold what `plan` wants, and nothing else of ours. */
export function applyPlan(plan: Plan, options: ApplyOptions = {}): Applied {
  return carryOut(placeUnder(plan, options.under), planUnder(plan, options.under), options);
}

/** What `removeInstall` would do. */
export function previewRemoval(place: InstallPlace, options: ApplyOptions = {}): EditSet {
  return compute(placeUnder(place, options.under), null, options).outcome;
}

/** Takes out all that an install put in, and keeps what others added since. */
export function removeInstall(place: InstallPlace, options: ApplyOptions = {}): Applied {
  return carryOut(placeUnder(place, options.under), null, options);
}

/** The lock of an install, or its spare copy if the runtime is there and the lock is not. */
export function readLockOrSpare(place: InstallPlace, under?: string): Lock | null {
  const { installFolder } = placeUnder(place, under);
  const hasSpare = under === undefined && existsSync(join(installFolder, "rules.json"));
  return readLock(installFolder) ?? (hasSpare ? readLock(backupFolder(place)) : null);
}

function carryOut(place: InstallPlace, plan: Plan | null, options: ApplyOptions): Applied {
  return withInstallLock(place, () => {
    const { outcome, owned } = compute(place, plan, options);
    if (options.confirmed) assertSameEdits(outcome, options.confirmed);
    const keepsBackups = options.under === undefined;
    return { ...outcome, backup: writeEdits(outcome, place, { owned, keepsBackups }) };
  });
}

function compute(
  place: InstallPlace,
  plan: Plan | null,
  { under, fallback }: ApplyOptions,
): { outcome: EditSet; owned: Footprint } {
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
  return { outcome: computeEdits(place, plan, owned, DISK), owned };
}

function assertSameEdits(now: EditSet, confirmed: EditSet): void {
  for (const edit of now.edits) {
    const seen = confirmed.edits.find(({ realPath }) => realPath === edit.realPath);
    const holds =
      seen && isSameContent(seen.before, edit.before) && isSameContent(seen.after, edit.after);
    if (!holds) throw changedMeanwhile(edit.realPath);
  }
}

function placeUnder({ scope, root, installFolder }: InstallPlace, under?: string): InstallPlace {
  return { scope, root: below(under, root), installFolder: below(under, installFolder) };
}

function planUnder(plan: Plan, under?: string): Plan {
  const changes = plan.changes.map((change) => ({ ...change, path: below(under, change.path) }));
  return { ...plan, ...placeUnder(plan, under), changes };
}

function below(under: string | undefined, path: string): string {
  return resolve(under === undefined ? path : join(under, path.replace(/^[A-Z]:/i, "")));
}
