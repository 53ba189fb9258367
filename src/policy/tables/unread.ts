import type { Block, TableBlock } from "../outline.ts";
import { columnKeys } from "./columns.ts";
import { isPublishedTable } from "./published.ts";
import { findRuleColumn } from "./rule-table.ts";

const RULE_HEADING =
  /^(never|always|must|do not|don['’]t|forbidden|prohibit|off.limits|constraint|guardrail|requirement|policy|barrier|enforcer|decision)/;
const RULE_OPENING = /^\W*(never|always|do not|don['’]t|(you )?must)\b/i;

function looksLikeRules(table: TableBlock): boolean {
  const rows = table.rows.slice(1);
  const commands = rows.filter(({ cells }) => cells.some((cell) => RULE_OPENING.test(cell)));
  return (
    columnKeys(table).some((key) => RULE_HEADING.test(key)) || commands.length * 2 > rows.length
  );
}

/** The first lines of the tables that look like rules, and give none. */
export function findUnreadTables(blocks: Block[]): number[] {
  return blocks
    .filter((block) => block.type === "table")
    .filter((table) => !findRuleColumn(table) && !isPublishedTable(table) && looksLikeRules(table))
    .flatMap(({ rows }) => rows[0]?.line ?? []);
}
