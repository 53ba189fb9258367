import type { Rule } from "../../model/policy.ts";

const DEFAULT_EVERY = 3;
const ASK = "End your answer with this ABP report, exactly as it stands:";
const FENCE = "```";

/** Whether the prompt with this number, from 1, is one whose answer carries the report. */
export function isDue(rule: Rule, prompt: number): boolean {
  return prompt % (Number(rule.params.every?.[0]) || DEFAULT_EVERY) === 0;
}

/** The text that asks the model to show a report. */
export function askForReport(report: string): string {
  return `${ASK}\n${FENCE}\n${report}\n${FENCE}`;
}

/** The reason for sending the agent back when its answer lacks the report. */
export function askAgainForReport(report: string): string {
  return `Your answer lacks the report. ${askForReport(report)}`;
}

/** Extracts the report from a text that `askForReport` built. */
export function parseRequestedReport(text: string): string | undefined {
  return text.split(`${ASK}\n${FENCE}\n`)[1]?.split(`\n${FENCE}`)[0];
}

/** Whether an answer holds the report. Its spacing may differ, but no word or figure. */
export function showsReport(answer: string, report: string): boolean {
  const normalizeSpacing = (text: string): string => ` ${text.replace(/[\s`>]+/g, " ").trim()} `;
  return normalizeSpacing(answer).includes(normalizeSpacing(report));
}
