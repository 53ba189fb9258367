import type { RuleText } from "../../kinds/keep-in-view/verbatim.ts";
import { chartSection } from "../html/chart.ts";
import { type Cell, notesSection, renderPage, tableSection } from "../html/page.ts";
import type { AuditFigures } from "./figures.ts";
import type { Survival } from "./survival.ts";

function survivalCell(survival: Survival = "unknown"): Cell {
  if (survival === "unknown") return { text: survival, tone: "unsure" };
  return { text: survival, tone: survival === "lost" || survival === "late" ? "bad" : "good" };
}

/** The audit as a page. It holds the rules and figures, and nothing of the conversation. */
export function auditPage(figures: AuditFigures, rules: RuleText[], lead: string): string {
  const { headline, shown, numbers, rows, curves, notes } = figures;
  const title = `Rules word for word, of ${rules.length}`;
  const byRule = rules.map(({ id, text }, index) => [
    `${id}. ${text}`,
    ...shown.map((compaction) => survivalCell(compaction.rules[index]?.fate)),
  ]);
  const compactions = tableSection("Compactions", rows);
  const sections =
    rules.length === 0
      ? [compactions]
      : [
          chartSection({ title, curves, total: rules.length, points: numbers, axis: "compaction" }),
          compactions,
          tableSection("Rule by rule", [["rule", ...numbers.map((each) => `#${each}`)], ...byRule]),
        ];
  if (notes.length > 0) sections.push(notesSection("How to read this", notes));
  return renderPage({ command: "audit", headline, lead, sections });
}
