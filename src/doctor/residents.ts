import type { Scope } from "../model/vocabulary.ts";
import { findResident } from "../runtime/resident/control.ts";
import type { Machine } from "./diagnosis.ts";
import { findInstalls } from "./installs.ts";

export interface RunningResident {
  scope: Scope;
  pid: number;
}

/** The resident judges of the installs that apply here. */
export function findResidents(machine: Machine): RunningResident[] {
  return findInstalls(machine).installs.flatMap(({ lock: { scope }, installFolder }) => {
    const pid = findResident(installFolder);
    return pid ? [{ scope, pid }] : [];
  });
}
