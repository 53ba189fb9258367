import { resolve } from "node:path";
import type { Command } from "commander";
import { activityPage } from "../reports/activity/activity-page.ts";
import { countsText, type RuleActivity, type RuleCall } from "../reports/activity/rule-activity.ts";
import type { Page } from "../reports/html/page.ts";
import { writeAtomically } from "../system/atomic-write.ts";
import { InputError, unknownName } from "../system/errors.ts";
import { print, printJson, WIDTH, wrap } from "../system/output.ts";
import { durationFlag, type SharedFlags } from "./flags.ts";
import { checkedHtmlName } from "./html-flag.ts";

/** The flags that `log` and `replay` share. */
export interface ActivityFlags extends SharedFlags {
  /** In seconds. */
  since?: number;
  rule?: string;
  html?: string;
}

export function withActivityFlags(command: Command): Command {
  return command
    .option("--since <time>", "only this far back, such as 7d or 12h", durationFlag("--since"))
    .option("--rule <id>", "only this rule, with more of its calls")
    .option("--html <file.html>", "write a page with a chart over time", checkedHtmlName);
}

export const startOfPeriod = ({ since }: ActivityFlags): number =>
  since ? Date.now() - since * 1000 : 0;

export function refuseUnknownRule({ rule }: ActivityFlags, ids: string[]): void {
  if (rule !== undefined && !ids.includes(rule))
    throw new InputError(unknownName("rule", rule, ids));
}

/** A transcript's text must not be able to steer the terminal. */
function callLine({ at, outcome, command }: RuleCall): string {
  const when = at?.slice(0, 16).replace("T", " ") ?? "".padEnd(16);
  const line = `  ${when}  ${outcome.padEnd(9)}  ${command ?? ""}`
    .replace(/[\p{Cc}\p{Cf}]+/gu, " ")
    .trimEnd();
  return line.length > WIDTH ? `${line.slice(0, WIDTH - 1)}…` : line;
}

function activityText(activity: RuleActivity, callsShown: number): string[] {
  const { rule, scope, calls, advice } = activity;
  return [
    "",
    ...wrap(
      `Rule ${rule.id}${scope === "project" ? "" : ` (${scope})`}: ${rule.text.replace(/ Why: .*/, "")}`,
    ),
    ...(calls.length > 0 || !advice ? wrap(countsText(activity) || "No call.", "  ") : []),
    ...calls.slice(-callsShown).toReversed().map(callLine),
    ...(advice ? wrap(advice, "  ") : []),
  ];
}

export interface ActivityReport extends Omit<Page, "sections"> {
  activities: RuleActivity[];
  notes: string[];
  next: string;
  /** Further keys of the JSON. */
  figures: object;
}

export function printActivity(
  { notes, next, figures, activities: all, ...head }: ActivityReport,
  flags: ActivityFlags,
): void {
  const activities = all.filter(({ rule }) => rule.id === (flags.rule ?? rule.id));
  const report = flags.html === undefined ? null : resolve(flags.html);
  // The page holds commands, which may hold secrets.
  if (report) writeAtomically(report, activityPage(head, activities, notes), "private");
  if (flags.json) {
    const rules = activities.map(
      ({ rule: { id, text, kind, mode }, scope, counts, advice = null, calls }) => ({
        rule: id,
        text,
        kind,
        mode,
        scope,
        counts,
        advice,
        calls,
      }),
    );
    printJson({ ...figures, rules, report });
    return;
  }
  print(
    ...wrap(`${head.headline}. ${head.lead}`),
    ...activities.flatMap((each) => activityText(each, flags.rule === undefined ? 3 : 30)),
    "",
    ...notes.flatMap((note) => wrap(note)),
    ...(report ? [`Report: ${report}`] : []),
    ...wrap(next),
  );
}
