import type { Rule } from "../../model/policy.ts";
import { pluralize } from "../../system/pluralize.ts";
import { indexHeader, type PolicyLabel } from "./anchor.ts";

const MAX_LINES = 20;
const MAX_NOTE_LINES = 3;
const MAX_TEXT_LENGTH = 200;

function truncate(text: string): string {
  const characters = [...text];
  return characters.length > MAX_TEXT_LENGTH
    ? `${characters.slice(0, MAX_TEXT_LENGTH - 1).join("")}…`
    : text;
}

/** The policy as an index: a line for each rule, then the current task from the note's text. */
export function indexLines(policy: PolicyLabel, rules: Rule[], note = ""): string[] {
  const task = note
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean)
    .slice(0, MAX_NOTE_LINES)
    .map((line, index) => `${index ? "  " : "Current task: "}${truncate(line)}`);
  // Rules take priority: the task is cut to as little as one line to make room for them.
  const taskLines = task.slice(0, Math.max(1, MAX_LINES - 1 - rules.length));
  const room = MAX_LINES - 1 - taskLines.length;
  const listed = rules.length > room ? rules.slice(0, room - 1) : rules;
  const ruleLines = listed.map((rule) => {
    const text = truncate(rule.text);
    const see = rule.see ?? (text === rule.text ? undefined : `${policy.name}:${rule.line}`);
    return `${rule.id}. ${text}${see ? ` (see ${truncate(see)})` : ""}`;
  });
  const unlisted = rules.length - listed.length;
  if (unlisted > 0) ruleLines.push(`And ${pluralize(unlisted, "more rule")}: read ${policy.name}.`);
  return [indexHeader(policy), ...ruleLines, ...taskLines];
}
