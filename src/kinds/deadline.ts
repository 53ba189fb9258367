import type { Rule } from "../policy/policy.ts";
import type { KindId } from "./kind.ts";

const SECONDS: Partial<Record<KindId, number>> = {
  "check-before": 120,
  "check-before-done": 300,
  "second-reader": 60,
};

/** How long a slow rule may take, or 0 for a quick one. A hook's timeout must exceed their sum. */
export function deadlineSeconds(rule: Rule): number {
  return SECONDS[rule.kind] ?? 0;
}
