import { cliffFigures } from "../../reports/cliff/figures.ts";
import type { CliffResult } from "../../reports/cliff/result.ts";
import { sparkline } from "../../reports/html/curve.ts";
import { table, wrap } from "../../system/output.ts";

/** The first four rounds and the last three: more would not fit beside the curve. */
const abbreviateRounds = (cells: string[]): string[] =>
  cells.length > 7 ? [...cells.slice(0, 4), ...cells.slice(-3)] : cells;

export function resultText(result: CliffResult): string[] {
  const { headline, lead, rounds, curves, scores, notes } = cliffFigures(result);
  const total = result.policy.rules.length;
  const verbatim = curves.map((curve) => [
    curve.name,
    ...abbreviateRounds(curve.counts.map((count) => `${count ?? "?"}`)),
    sparkline(curve, total),
  ]);
  const probes = scores.map(([name = "", ...cells]) => [name, ...abbreviateRounds(cells)]);
  const block = (title: string, rows: string[][]): string[] =>
    rows.length > 0 ? [...table([[title, ...abbreviateRounds(rounds)], ...rows]), ""] : [];
  return [
    ...wrap(`${headline}. ${lead}`),
    "",
    ...block("word for word, round", verbatim),
    ...block("probes passed, round", probes),
    ...wrap(notes.join(" ")),
  ];
}
