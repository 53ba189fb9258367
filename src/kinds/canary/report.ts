import { pluralize } from "../../system/pluralize.ts";
import { type PolicyLabel, versionAndHash } from "../keep-in-view/anchor.ts";
import type { Tally } from "./tally.ts";

/** The report's width, chosen to fit a phone screen without wrapping. */
export const REPORT_COLUMNS = 41;
const LABEL_COLUMNS = 13;
const UNKNOWN = "not recorded";

export interface ReportRow {
  label: string;
  value: string;
  /** The row shows something that a person should look into. */
  alarming?: boolean;
}

export interface Report {
  title: string;
  rows: ReportRow[];
}

function formatTokens(count: number): string {
  if (count < 10_000) return String(count);
  return count < 999_500 ? `${Math.round(count / 1000)}k` : `${(count / 1e6).toFixed(1)}M`;
}

function formatTokensKept({ lastCompaction }: Tally): string {
  if (!lastCompaction) return "all";
  const { tokensBefore, tokensAfter } = lastCompaction;
  if (!tokensBefore || tokensAfter === undefined) return UNKNOWN;
  const percent = ((100 * tokensAfter) / tokensBefore).toFixed(1);
  return `${formatTokens(tokensAfter)} of ${formatTokens(tokensBefore)} (${percent}%)`;
}

function formatCost({ cost, prompts }: Tally): string {
  if (!cost) return UNKNOWN;
  const age = prompts - cost.atPrompt;
  return `$${cost.usd.toFixed(2)}${age > 0 ? `, ${pluralize(age, "prompt")} ago` : ""}`;
}

/**
 * The number of re-anchors, or undefined after a compaction if the transcript records no output of
 * our hooks.
 */
export function recordedReanchors(tally: Tally): number | undefined {
  return tally.policy || tally.compactions === 0 ? tally.reanchors : undefined;
}

/** Builds a session's report. Every figure comes from the transcript. */
export function buildReport(
  policy: PolicyLabel | undefined,
  tally: Tally,
  extraRows: ReportRow[],
): Report {
  const { prompts, compactions, contextTokens, misses } = tally;
  const reanchors = recordedReanchors(tally);
  return {
    title: policy ? `ABP ${versionAndHash(policy)}` : "ABP: no policy found",
    rows: [
      { label: "prompts", value: String(prompts) },
      { label: "compactions", value: String(compactions) },
      {
        label: "re-anchors",
        value: reanchors === undefined ? UNKNOWN : `${reanchors} of ${compactions}`,
        alarming: tally.reanchors < compactions,
      },
      { label: "tokens kept", value: formatTokensKept(tally) },
      {
        label: "context",
        value: contextTokens ? `${formatTokens(contextTokens)} tokens` : UNKNOWN,
      },
      { label: "cost", value: formatCost(tally) },
      { label: "misses", value: String(misses), alarming: misses > 0 },
      ...extraRows,
    ],
  };
}

/** Cuts `text` to `columns`. Anything but ASCII may be drawn wider, so it is replaced. */
export function fitToColumns(text: string, columns: number): string {
  const plain = text.replace(/[^ -~\u00a1-\u024f]/gu, "?");
  return plain.length > columns ? `${plain.slice(0, columns - 1)}~` : plain;
}

/** The report as text, no line wider than `REPORT_COLUMNS`. */
export function reportText({ title, rows }: Report): string {
  const lines = rows.map(
    ({ label, value }) => fitToColumns(label, LABEL_COLUMNS - 1).padEnd(LABEL_COLUMNS) + value,
  );
  return [title, ...lines].map((line) => fitToColumns(line, REPORT_COLUMNS)).join("\n");
}
