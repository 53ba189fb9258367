import { basename } from "node:path";
import type { Plan } from "../install/plan.ts";
import type { Fault } from "../model/trial.ts";

/** The hook timeout of a trial in which the hook hangs. */
export const HANG_TIMEOUT_SECONDS = 1;

/** A second reader's deadline in a trial in which it stays silent. */
export const SILENCE_SECONDS = 2;

const CRASH = 'throw new Error("crashed on purpose");';

/**
 * The files that each fault substitutes for the runtime and for the mod's gate. For a mod, a crash
 * at import is a failure to load. `no-node` needs none: the worker and the plan leave Node out.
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
