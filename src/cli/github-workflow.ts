import { randomUUID } from "node:crypto";
import type { CheckFinding } from "../reports/check/check.ts";
import { findingPlace } from "./check-text.ts";
import { printable } from "./doctor-text.ts";

// The format is in https://docs.github.com/actions/reference/workflows-and-actions/workflow-commands

const LEVELS: Record<CheckFinding["outcome"], string> = {
  breach: "error",
  observed: "warning",
  review: "notice",
};

const escapeMessage = (text: string): string =>
  printable(text.replace(/[%\r\n]/g, encodeURIComponent));

const escapeProperty = (text: string): string =>
  escapeMessage(text).replace(/[:,]/g, encodeURIComponent);

export const isInWorkflow = (): boolean => process.env.GITHUB_ACTIONS === "true";

export function annotation(finding: CheckFinding): string {
  const { outcome, rule, text, reason, instead, file, line } = finding;
  const properties = [
    ...(file ? [`file=${escapeProperty(file)}`, `line=${line}`] : []),
    `title=${escapeProperty(`Rule ${rule}: ${text}`)}`,
  ];
  const message = [
    `${findingPlace(finding)}: ${reason}`,
    ...(instead ? [`Instead: ${instead}`] : []),
  ];
  return `::${LEVELS[outcome]} ${properties.join(",")}::${escapeMessage(message.join("\n"))}`;
}

/** Keeps the runner from reading a file's name or a rule's words as a command. */
export function asPlainText(lines: string[]): string[] {
  const token = randomUUID();
  return [`::stop-commands::${token}`, ...lines, `::${token}::`];
}

/** The runner obeys `##[command]` anywhere in a line. In JSON, an escape hides it and keeps the value. */
export const withoutCommands = (json: string): string => json.replaceAll("##[", "##\\u005b");
