import type { AuditedCompaction } from "../reports/audit/compactions.ts";
import type { AuditFigures } from "../reports/audit/figures.ts";
import { SURVIVAL_MEANINGS } from "../reports/audit/survival.ts";
import { sparkline } from "../reports/html/curve.ts";
import { table, wrap } from "../system/output.ts";

/** Such as "summary: 2; lost: 1, 3". */
function survivalText({ rules }: AuditedCompaction): string {
  return Object.keys(SURVIVAL_MEANINGS)
    .flatMap((survival) => {
      const ids = rules.filter((rule) => rule.fate === survival).map(({ id }) => id);
      if (ids.length === 0) return [];
      return [`${survival}: ${ids.length === rules.length ? "every rule" : ids.join(", ")}`];
    })
    .join("; ");
}

export function auditText(figures: AuditFigures, total: number, lead: string): string[] {
  const { headline, shown, numbers, rows, curves, notes } = figures;
  const byRule = [
    ...shown.flatMap((each, index) => wrap(survivalText(each), `#${numbers[index]}`.padEnd(5))),
    "",
    ...table(
      curves.map((curve) => [
        curve.name,
        sparkline(curve, total),
        `last: ${curve.counts.at(-1) ?? "?"} of ${total}`,
      ]),
    ),
    "",
  ];
  return [
    ...wrap(`${headline}. ${lead}`),
    "",
    ...table(rows),
    "",
    ...(total > 0 ? byRule : []),
    ...notes.flatMap((note) => wrap(note)),
  ];
}
