import type { Rule } from "../../model/policy.ts";

const DEFAULT_EVERY = 3;
const ASK = "End your answer with this ABP report, exactly as it stands:";
const FENCE = "```";

/** Whether the prompt with this number, from 1, is one whose answer carries the report. */
export function isDue(rule: Rule, prompt: number): boolean {
  return prompt % (Number(rule.params.every?.[0]) || DEFAULT_EVERY) === 0;
}

/** Hands the model a report to show. */
export function askForReport(report: string): string {
  return `${ASK}\n${FENCE}\n${report}\n${FENCE}`;
}

/** Why the agent is sent back. */
export function askAgainForReport(report: string): string {
  return `Your answer lacks the report. ${askForReport(report)}`;
}

/** The report that a hook's text asks for. */
export function reportAskedIn(text: string): string | undefined {
  return text.split(`${ASK}\n${FENCE}\n`)[1]?.split(`\n${FENCE}`)[0];
}

/** Whether an answer holds the report. Its spacing may differ, but no word or figure. */
export function showsReport(answer: string, report: string): boolean {
  const squeezed = (text: string): string => ` ${text.replace(/[\s`>]+/g, " ").trim()} `;
  return squeezed(answer).includes(squeezed(report));
}
