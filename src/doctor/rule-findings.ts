import { KIND_IDS } from "../model/ids.ts";
import { needsOf } from "../resolver/needs.ts";
import { advisoryFindings } from "./advisory-findings.ts";
import type { Finding } from "./finding.ts";
import { cachedResolver, type RuleReview, reviewRule } from "./review-rule.ts";

/** Checks the installed rules against the current catalogue, for the checked CLI version. */
export function ruleFindings(review: RuleReview): Finding[] {
  const { catalogue, cli, install, loaded } = review;
  const target = install.lock.targets.find(({ platform }) => platform === cli.platform.id);
  if (!target) return [];
  const needs = new Map((loaded ? needsOf(loaded.policy) : []).map((need) => [need.rule, need]));
  const lines = new Map(loaded?.policy.rules.map(({ id, line }) => [id, line]));
  const firstInView = target.choices.find((each) => each.kind === "keep-in-view");
  const resolveChoice = cachedResolver(review);
  const findings = target.choices.flatMap((installed) => {
    const kind = KIND_IDS.find((id) => id === installed.kind);
    if (!kind) return [];
    const need = needs.get(installed.rule) ?? { kind };
    const line = lines.get(installed.rule ?? "") ?? 1;
    // The policy is kept in view as a whole, so only the first keep-in-view rule is checked.
    if (kind === "keep-in-view" && installed.recipe && installed !== firstInView) return [];
    return reviewRule(
      { ...review, resolveChoice },
      target,
      installed,
      need,
      loaded ? { file: loaded.file, line } : install.lockAt,
    );
  });
  return [...findings, ...advisoryFindings(catalogue, cli, install, target)];
}
