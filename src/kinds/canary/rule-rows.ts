import type { Rule } from "../../policy/policy.ts";
import type { ReportRow } from "./report.ts";
import type { RuleCount } from "./rule-counts.ts";

/** Past this many rules, those with nothing to count share one row. */
const MOST_QUIET_ROWS = 8;

/** What the gates logged for a rule. It covers subagents, but does not outlive the machine. */
export interface Logged {
  refused: number;
  observed: number;
}

export interface MeasuredRule {
  rule: Rule;
  count: RuleCount;
  logged?: Logged;
}

/** The rules that are about what the agent does, and so can be counted. */
export function countable(rules: Rule[]): Rule[] {
  return rules.filter(({ kind }) => kind !== "keep-in-view" && kind !== "canary");
}

function figuresOf({ rule, count, logged }: MeasuredRule): Omit<ReportRow, "label"> {
  const { tried, stopped, unchecked } = count;
  const enforced = rule.mode === "enforce";
  if (rule.kind === "check-before") {
    // An enforcing gate runs the check itself, which the transcript does not show.
    const fate = enforced ? "left to the gate" : "unchecked";
    return {
      value: `${unchecked} of ${tried - stopped} ${fate}`,
      alarming: !enforced && unchecked > 0,
    };
  }
  const namesCalls = rule.params.command ?? rule.params.tool;
  if (rule.kind === "forbid-command" || (namesCalls && enforced)) {
    const alarming = rule.kind === "forbid-command" && tried > stopped;
    return { value: `${tried} tried, ${stopped} stopped`, alarming };
  }
  if (enforced) return { value: `${Math.max(count.refused, logged?.refused ?? 0)} refused` };
  return { value: `${logged?.observed ?? 0} observed`, alarming: Boolean(logged?.observed) };
}

/** A row of the report for each rule. */
export function ruleRows(measured: MeasuredRule[]): ReportRow[] {
  const rows = measured.map((each) => ({ label: `rule ${each.rule.id}`, ...figuresOf(each) }));
  const active = rows.filter(({ value }) => /[1-9]/.test(value));
  const quiet = rows.length - active.length;
  return quiet > MOST_QUIET_ROWS
    ? [...active, { label: `${quiet} rules`, value: "nothing to count" }]
    : rows;
}
