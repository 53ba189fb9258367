import type { PurposeCounts } from "../kinds/rule-purpose.ts";
import { pluralize } from "../system/pluralize.ts";

const WHEN_ANY = {
  observed: "only observed",
  report: "for the report",
  unmet: "unmet",
  failed: "failed",
  inconclusive: "inconclusive",
};

type Counts = PurposeCounts & Partial<Record<keyof typeof WHEN_ANY, number>>;

/** Such as "2 rules enforced, 5 only kept in view, 1 unmet." */
export function ruleCountsText(counts: Counts): string {
  const others = Object.entries(WHEN_ANY).flatMap(([key, words]) => {
    const count = counts[key as keyof typeof WHEN_ANY];
    return count ? [`, ${count} ${words}`] : [];
  });
  return `${pluralize(counts.enforced, "rule")} enforced, ${counts["in-view"]} only kept in view${others.join("")}.`;
}
