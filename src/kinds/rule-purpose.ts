import type { Rule } from "../model/policy.ts";
import { judgesAgent, ruleRole } from "./kinds.ts";

/** What an install does with a rule. Only an `enforced` rule stops anything. */
export type Purpose = "enforced" | "observed" | "report" | "in-view";

export type PurposeCounts = Record<Purpose, number>;

export function rulePurpose(rule: Pick<Rule, "kind" | "mode">): Purpose {
  if (judgesAgent(rule)) return rule.mode === "observe" ? "observed" : "enforced";
  return ruleRole(rule).acts === "in-view" ? "in-view" : "report";
}

export function countPurposes(purposes: Purpose[]): PurposeCounts {
  const counts = { enforced: 0, observed: 0, report: 0, "in-view": 0 };
  for (const purpose of purposes) counts[purpose] += 1;
  return counts;
}

/** How many of the rules that have a recipe serve each purpose, and how many have none. */
export function countServedRules(
  rules: Pick<Rule, "id" | "kind" | "mode">[],
  choices: { rule?: string; recipe: string | null }[],
): PurposeCounts & { unmet: number } {
  const served = new Set(choices.filter(({ recipe }) => recipe).map(({ rule }) => rule));
  const met = rules.filter(({ id }) => served.has(id));
  return { ...countPurposes(met.map(rulePurpose)), unmet: rules.length - met.length };
}
