import { join } from "node:path";
import { type Drift, findDrift } from "../install/drift.ts";
import { installFolderFor } from "../install/locations.ts";
import { readLock } from "../install/lock-file.ts";
import { LOCK_FILE, type Lock } from "../model/lock-schema.ts";
import type { Scope } from "../model/vocabulary.ts";
import { PLATFORMS } from "../platforms/platforms.ts";
import { InputError } from "../system/errors.ts";
import type { Machine } from "./diagnosis.ts";
import { type Finding, finding, type Location } from "./finding.ts";
import { managedSettingsFolder } from "./folders.ts";

/** One of our installs on this machine. */
export interface Install {
  lock: Lock;
  root: string;
  installFolder: string;
  lockAt: Location;
}

export type LockedTarget = Lock["targets"][number];

export function reinstallAdvice(scope: Scope): string {
  return `Run "abp-recipes install${scope === "project" ? "" : ` --scope ${scope}`}".`;
}

/** An input error as a finding, since one bad file must not hide what is wrong with the others. */
export function errorToFinding(
  code: "lock-invalid" | "policy-invalid",
  error: unknown,
  file: string,
  fix: string,
): Finding {
  if (!(error instanceof InputError)) throw error;
  const message = error.message.replace(error.place?.file ?? "", "").replace(/^(:\d+)?: /, "");
  return finding(code, "error", { file, line: error.place?.line ?? 1 }, message, fix);
}

/** The project, user and managed installs, and a finding for each lock that cannot be read. */
export function findInstalls(machine: Machine): { installs: Install[]; findings: Finding[] } {
  const managed = Object.values(PLATFORMS).flatMap(
    (each) => managedSettingsFolder(each, machine) ?? [],
  );
  const places = [
    { root: machine.project, installFolder: installFolderFor("project", machine) },
    { root: machine.home, installFolder: installFolderFor("user", machine) },
    ...managed.map((root) => ({ root, installFolder: join(root, "abp") })),
  ];
  const installs: Install[] = [];
  const findings: Finding[] = [];
  for (const place of places) {
    const file = join(place.installFolder, LOCK_FILE);
    try {
      const lock = readLock(place.installFolder);
      if (lock) installs.push({ ...place, lock, lockAt: { file, line: 1 } });
    } catch (error) {
      findings.push(
        errorToFinding("lock-invalid", error, file, "Mend it: until then no drift is seen."),
      );
    }
  }
  return { installs, findings };
}

function driftFinding({ what, problem, file, line = 1, entry }: Drift, scope: Scope): Finding {
  const state = { missing: "is gone", altered: "was changed", unreadable: "cannot be read" }[
    problem
  ];
  const name =
    what === "file"
      ? "This file of ours"
      : entry
        ? `Our entry in ${entry.at.join(".")}`
        : `What install put in this file`;
  const code = what === "file" ? "runtime-altered" : "entry-removed";
  const message = `${name} ${state}, so the rules that rest on it may not hold.`;
  const fix = `${problem === "unreadable" ? "Mend the file. " : ""}${reinstallAdvice(scope)}`;
  return finding(code, "error", { file, line }, message, fix);
}

/** What the lock records and the disk no longer holds. */
export function driftFindings(install: Install): Finding[] {
  return findDrift(install.lock, install).map((drift) => driftFinding(drift, install.lock.scope));
}
