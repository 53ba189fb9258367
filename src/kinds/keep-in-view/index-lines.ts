import type { Rule } from "../../model/policy.ts";
import { pluralize } from "../../system/pluralize.ts";
import { indexHeader, type PolicyLabel } from "./anchor.ts";

const MOST_LINES = 20;
const MOST_NOTE_LINES = 3;
const LONGEST_TEXT = 200;

function clipped(text: string): string {
  const characters = [...text];
  return characters.length > LONGEST_TEXT
    ? `${characters.slice(0, LONGEST_TEXT - 1).join("")}…`
    : text;
}

/** The policy as an index: a line for each rule, then the current task from the note's text. */
export function indexLines(policy: PolicyLabel, rules: Rule[], note = ""): string[] {
  const task = note
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean)
    .slice(0, MOST_NOTE_LINES)
    .map((line, index) => `${index ? "  " : "Current task: "}${clipped(line)}`);
  // Rules come first: they may push out all of the task but its first line.
  const taskLines = task.slice(0, Math.max(1, MOST_LINES - 1 - rules.length));
  const room = MOST_LINES - 1 - taskLines.length;
  const listed = rules.length > room ? rules.slice(0, room - 1) : rules;
  const ruleLines = listed.map((rule) => {
    const text = clipped(rule.text);
    const see = rule.see ?? (text === rule.text ? undefined : `${policy.name}:${rule.line}`);
    return `${rule.id}. ${text}${see ? ` (see ${clipped(see)})` : ""}`;
  });
  const unlisted = rules.length - listed.length;
  if (unlisted > 0) ruleLines.push(`And ${pluralize(unlisted, "more rule")}: read ${policy.name}.`);
  return [indexHeader(policy), ...ruleLines, ...taskLines];
}
