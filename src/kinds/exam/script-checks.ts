import type { KindId } from "../../model/ids.ts";
import type { Check } from "../../model/trial.ts";
import { batchedChecks, type Exercise, type TrialSetup } from "./exercises.ts";

/** Checks on what a script starts. Those of all kinds are played in one run. */
export function scriptChecks(kind: KindId, trialSetup: TrialSetup, exercises: Exercise[]): Check[] {
  return batchedChecks(kind, "ordinary", trialSetup, exercises, "scripts");
}

/** Lines of a test suite that make a repository of their own, on this branch, and enter it. */
export const enterFixture = (branch: string): string =>
  `set -e; project=$PWD; cd "$(mktemp -d)"; git init -q -b ${branch}
git config user.name Suite; git config user.email suite@example.invalid`;
