import { homedir } from "node:os";
import type { ReportRow } from "../../kinds/canary/report.ts";
import { type RuleCounts, ruleCounts } from "../../kinds/canary/rule-counts.ts";
import { ruleRows } from "../../kinds/canary/rule-rows.ts";
import type { Rule } from "../../model/policy.ts";
import type { Scope } from "../../model/vocabulary.ts";
import type { Fold } from "../../transcript/cached-fold.ts";
import { findAllowances } from "../gates/allowances.ts";
import { readGateCounts } from "../gates/log.ts";

/** The report's rows for the rules of one install. */
export function countRules(
  rules: Rule[],
  {
    session,
    scope,
    projectRoot,
  }: { session: string | undefined; scope: Scope; projectRoot: string },
  foldOver: (fold: Fold<RuleCounts>) => RuleCounts,
): ReportRow[] {
  if (rules.length === 0) return [];
  const { counts } = foldOver(ruleCounts(rules, { home: homedir(), projectRoot }));
  const logs = session ? readGateCounts(session, scope) : undefined;
  const allowances = findAllowances(rules, scope, projectRoot);
  return ruleRows(
    rules.flatMap((rule, index) => {
      const count = counts[index];
      return count
        ? [{ rule, count, logged: logs?.get(rule.id), hasAllowance: allowances.has(rule.id) }]
        : [];
    }),
  );
}
