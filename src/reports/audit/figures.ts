import { pluralize } from "../../system/pluralize.ts";
import type { Curve } from "../html/curve.ts";
import type { AuditedCompaction } from "./compactions.ts";
import { SURVIVAL_MEANINGS, type Survival } from "./survival.ts";

/** How many of the newest compactions a table or a chart shows. */
const MAX_SHOWN = 12;

/** An audit's text and numbers, shared by the terminal output and the HTML page. */
export interface AuditFigures {
  headline: string;
  shown: AuditedCompaction[];
  /** The number of each compaction that is shown. */
  numbers: string[];
  /** A row of headings, then a row for each compaction that is shown. */
  rows: string[][];
  curves: Curve[];
  notes: string[];
}

const formatTokens = (tokens: number | null): string => tokens?.toLocaleString("en") ?? "?";

function countRules({ rules }: AuditedCompaction, ...survivals: Survival[]): number {
  return rules.filter(({ fate }) => survivals.includes(fate)).length;
}

function toRow(compaction: AuditedCompaction): string[] {
  const { at, trigger, tokensBefore, tokensAfter, tokensAtNextReply, rules } = compaction;
  const after = tokensAfter ?? tokensAtNextReply;
  const about = tokensAfter === null && after !== null ? "~" : "";
  const share =
    after !== null && tokensBefore ? `${about}${((100 * after) / tokensBefore).toFixed(1)}%` : "?";
  const when = at?.slice(0, 16).replace("T", " ") ?? "?";
  const lost = countRules(compaction, "lost", "late");
  const verdict = compaction.cannotTell ? "?" : `${lost} of ${rules.length}`;
  return [
    when,
    trigger,
    formatTokens(tokensBefore),
    about + formatTokens(after),
    share,
    rules.length ? verdict : "-",
  ];
}

function buildHeadline(compactions: AuditedCompaction[]): string {
  const all = pluralize(compactions.length, "compaction");
  const losing = compactions.filter((each) => countRules(each, "lost", "late") > 0).length;
  const unsure = compactions.filter(({ cannotTell }) => cannotTell).length;
  if (compactions.length === 0) return "No compaction yet";
  if (compactions[0]?.rules.length === 0) return all;
  if (losing > 0) return `${losing} of ${all} lost a rule`;
  if (unsure > 0) return `For ${unsure} of ${all}, the transcript cannot tell what was lost`;
  return `Every rule was in view after ${all}`;
}

function buildNotes(shown: AuditedCompaction[], total: number): string[] {
  const survivals = new Set<string>(shown.flatMap(({ rules }) => rules.map(({ fate }) => fate)));
  const estimated = shown.some((each) => each.tokensAfter === null && each.tokensAtNextReply);
  return [
    ...Object.entries(SURVIVAL_MEANINGS).flatMap(([survival, meaning]) =>
      survivals.has(survival) ? [`${survival}: ${meaning}.`] : [],
    ),
    ...new Set(shown.flatMap(({ cannotTell }) => cannotTell ?? [])),
    ...(estimated ? ["~ marks the size at the next reply, where the CLI recorded no other."] : []),
    ...(total > shown.length
      ? [`These are the newest ${shown.length}. --json has all ${total}.`]
      : []),
  ];
}

export function auditFigures(compactions: AuditedCompaction[]): AuditFigures {
  const shown = compactions.slice(-MAX_SHOWN);
  const numbers = shown.map((_, index) => `${compactions.length - shown.length + index + 1}`);
  const inSummary = (each: AuditedCompaction): number | null =>
    each.hasSummary ? countRules(each, "summary") : null;
  const inView = (each: AuditedCompaction): number | null =>
    each.cannotTell ? null : each.rules.length - countRules(each, "lost", "late");
  return {
    headline: buildHeadline(compactions),
    shown,
    numbers,
    rows: [
      ["#", "when (UTC)", "trigger", "tokens before", "after", "kept", "rules lost"],
      ...shown.map((each, index) => [numbers[index] ?? "", ...toRow(each)]),
    ],
    curves: [
      { name: "in the summary", counts: shown.map(inSummary) },
      { name: "in view afterwards", counts: shown.map(inView) },
    ],
    notes: buildNotes(shown, compactions.length),
  };
}
