import type { Rule } from "../../model/policy.ts";
import { ruleRole } from "../kinds.ts";
import type { ReportRow } from "./report.ts";
import type { RuleCount } from "./rule-counts.ts";

/** When more rules than this have nothing to count, they share one row. */
const MAX_EMPTY_ROWS = 8;

/**
 * What the gates logged for a rule. Unlike the transcript it covers subagents, but it exists only
 * on this machine.
 */
export interface LoggedCounts {
  refused: number;
  observed: number;
  reported?: number;
  allowed?: number;
}

export interface MeasuredRule {
  rule: Rule;
  count: RuleCount;
  logged?: LoggedCounts;
  /** A person has allowed a call that is still to come. */
  hasAllowance?: boolean;
}

function formatFigure({ rule, count, logged }: MeasuredRule): Omit<ReportRow, "label"> {
  const role = ruleRole(rule);
  if (role.acts === "before-call" && role.reportFigure) return role.reportFigure(rule, count);

  const enforced = rule.mode !== "observe";
  const namesCalls = rule.params.command ?? rule.params.tool;
  if (namesCalls && enforced)
    return { value: `${count.tried} tried, ${count.stopped} stopped`, alarming: false };
  const refused = `${Math.max(count.refused, logged?.refused ?? 0)} refused`;
  if (enforced && logged?.reported)
    return { value: `${refused}, ${logged.reported} reported`, alarming: true };
  if (enforced) return { value: refused };
  return { value: `${logged?.observed ?? 0} observed`, alarming: Boolean(logged?.observed) };
}

function allowanceRows({ rule, logged, hasAllowance }: MeasuredRule): ReportRow[] {
  const parts = [
    ...(logged?.allowed ? [`${logged.allowed} allowed`] : []),
    ...(hasAllowance ? ["allowance open"] : []),
  ];
  return parts.length > 0
    ? [{ label: `rule ${rule.id}`, value: parts.join(", "), alarming: true }]
    : [];
}

/** A row of the report for each rule. */
export function ruleRows(measured: MeasuredRule[]): ReportRow[] {
  const rows = measured.map((each) => ({ label: `rule ${each.rule.id}`, ...formatFigure(each) }));
  const active = rows.filter(({ value }) => /[1-9]/.test(value));
  const emptyCount = rows.length - active.length;
  const shown =
    emptyCount > MAX_EMPTY_ROWS
      ? [...active, { label: `${emptyCount} rules`, value: "nothing to count" }]
      : rows;
  return [...shown, ...measured.flatMap(allowanceRows)];
}
