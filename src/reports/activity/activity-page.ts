import { chartSection } from "../html/chart.ts";
import { type Cell, notesSection, type Page, renderPage, tableSection } from "../html/page.ts";
import { countsText, DAY, type RuleActivity } from "./rule-activity.ts";

const MAX_COLUMNS = 10;
const MAX_PANELS = 12;
const CALLS_SHOWN = 20;

/** The calls of each rule over time, in at most `MAX_COLUMNS` periods of whole days. */
function chart(active: RuleActivity[]): Page["sections"] {
  const times = active
    .flatMap(({ days }) => Object.keys(days).map(Date.parse))
    .filter(Number.isFinite);
  if (times.length === 0) return [];
  const first = times.reduce((a, b) => Math.min(a, b));
  const days = (times.reduce((a, b) => Math.max(a, b)) - first) / DAY + 1;
  const period = Math.ceil(days / MAX_COLUMNS);
  const starts = Array.from(
    { length: Math.ceil(days / period) },
    (_, index) => first + index * period * DAY,
  );
  const curves = active.slice(0, MAX_PANELS).map(({ rule, days }) => ({
    name: `${rule.id}. ${rule.text}`,
    counts: starts.map((start) =>
      Object.entries(days)
        .filter(([day]) => Date.parse(day) >= start && Date.parse(day) < start + period * DAY)
        .reduce((sum, [, count]) => sum + count, 0),
    ),
  }));
  const total = Math.max(...curves.flatMap(({ counts }) => counts));
  const points = starts.map((start) => new Date(start).toISOString().slice(5, 10));
  const axis = period === 1 ? "day (UTC)" : `${period} days from (UTC)`;
  return [chartSection({ title: "Calls over time", curves, total, points, axis, tone: "unsure" })];
}

/** The page of `log` or `replay`. It holds the commands, as the transcripts do. */
export function activityPage(
  head: Omit<Page, "sections">,
  activities: RuleActivity[],
  notes: string[],
): string {
  const active = activities.filter(({ calls }) => calls.length > 0);
  const text = (words: string): Cell => ({ text: words, tone: "plain", wraps: true });
  const rules = activities.map((each) => [
    `${each.rule.id}. ${each.rule.text}`,
    countsText(each) || "nothing",
    text(each.advice ?? ""),
  ]);
  const latest = active.map(({ rule, calls }) =>
    tableSection(`The latest calls of rule ${rule.id}`, [
      ["when (UTC)", "outcome", "call"],
      ...calls
        .slice(-CALLS_SHOWN)
        .toReversed()
        .map(({ at, outcome, command }) => [
          at?.slice(0, 16).replace("T", " ") ?? "?",
          outcome,
          text(command ?? ""),
        ]),
    ]),
  );
  const sections = [
    ...chart(active),
    tableSection("Rule by rule", [["rule", "calls", "advice"], ...rules]),
    ...latest,
  ];
  return renderPage({
    ...head,
    sections: [...sections, ...(notes.length > 0 ? [notesSection("How to read this", notes)] : [])],
  });
}
