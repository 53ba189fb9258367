import { basename } from "node:path";
import type { Plan } from "../install/plan.ts";
import type { Fault } from "../kinds/trial.ts";

/** The hook timeout of a trial in which the hook hangs. */
export const HANG_TIMEOUT_SECONDS = 1;

/** What each fault puts in place of an installed file. The stage itself takes Node away. */
const REPLACEMENTS: Record<Fault, Record<string, string>> = {
  crash: { "runtime.cjs": 'throw new Error("crashed on purpose");' },
  hang: { "runtime.cjs": "setTimeout(() => {}, 20_000);" },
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
