import type { Policy, Rule } from "../model/policy.ts";
import type { Need } from "./resolution.ts";

type PolicyRules = Pick<Policy, "style" | "rules">;

function toNeed(rule: Rule): Need {
  return {
    kind: rule.kind,
    rule: rule.id,
    features: [...Object.keys(rule.params), ...(rule.mode === "enforce" ? [] : [rule.mode])],
    barrier: rule.barrier,
    recipe: rule.recipe,
  };
}

/** One need for each rule, and one to keep the policy in view if no rule has that kind. */
export function needsOf({ style, rules }: PolicyRules): Need[] {
  // The policy is kept in view as a whole, so its style and any pinned recipe apply to all such rules.
  const inView = {
    kind: "keep-in-view",
    features: style === "index" ? ["index"] : [],
    recipe: rules.find((rule) => rule.kind === "keep-in-view" && rule.recipe)?.recipe,
  } satisfies Need;
  const needs = rules.map((rule) =>
    rule.kind === inView.kind ? { ...toNeed(rule), ...inView } : toNeed(rule),
  );
  return needs.some((need) => need.kind === inView.kind) ? needs : [inView, ...needs];
}
