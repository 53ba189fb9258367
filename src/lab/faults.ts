import { basename } from "node:path";
import type { Plan } from "../install/plan.ts";
import type { Fault } from "../model/trial.ts";

/** The hook timeout of a trial in which the hook hangs. */
export const HANG_TIMEOUT_SECONDS = 1;

/** A second reader's deadline in a trial in which it stays silent. */
export const SILENCE_SECONDS = 2;

const CRASH = 'throw new Error("crashed on purpose");';

/**
 * What each fault puts in place of the runtime, and of the mod's decisions. A crash while the file
 * is read in is, for a mod, a failure to load. Node is taken away by the stage and by the plan.
 */
const REPLACEMENTS: Record<Fault, Record<string, string>> = {
  crash: { "runtime.cjs": CRASH, "gate.js": `export function findRefusal() {}\n${CRASH}` },
  hang: {
    "runtime.cjs": "setTimeout(() => {}, 20_000);",
    "gate.js": "export const findRefusal = () => new Promise(() => {});",
  },
  "no-node": {},
};

/** A plan whose runtime is broken in the given way. */
export function withFault(plan: Plan, fault: Fault | undefined): Plan {
  if (!fault) return plan;
  const changes = plan.changes.map((change) => {
    const content = REPLACEMENTS[fault][basename(change.path)];
    return change.type === "file" && content ? { ...change, content } : change;
  });
  return { ...plan, changes };
}
