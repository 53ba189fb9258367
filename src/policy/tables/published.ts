/** The two tables of the published Agent Behaviour Policy format, `agenticcells-abp/0.1`. */

import type { Enforcer } from "../../model/policy.ts";
import { BARRIERS } from "../../model/vocabulary.ts";
import type { Draft } from "../drafts.ts";
import { RULE_KEYS } from "../keys.ts";
import type { TableBlock } from "../outline.ts";
import { cellText, columnKeys, listRows, type Row } from "./columns.ts";
import { findRuleColumn } from "./rule-table.ts";

const DECISION_WORDS: Record<string, string> = {
  deny: "Never",
  draft: "Only as a draft for a person",
  "plan-apply": "Only after a person approves the plan",
};

export function isPublishedTable(table: TableBlock): boolean {
  const keys = columnKeys(table);
  const has = (...names: string[]): boolean => names.every((name) => keys.includes(name));
  return !findRuleColumn(table) && (has("id", "never") || has("id", "capability", "decision"));
}

const plainText = (row: Row, key: string): string =>
  cellText(row, key).replace(/[*_`]/g, "").toLowerCase();

/** The rule that a row states. A capability that is simply allowed states none. */
function ruleWords(row: Row): string | undefined {
  const never = cellText(row, "never");
  if (never) return `Never: ${never}`;
  const [capability, target] = [cellText(row, "capability"), cellText(row, "target")];
  const decision = plainText(row, "decision");
  if (!capability || /^allow(ed)?$/.test(decision)) return undefined;
  const lead = DECISION_WORDS[decision] ?? `Decision "${decision}"`;
  return `${lead}: ${capability}${target ? ` (${target})` : ""}`;
}

function parseEnforcer(row: Row): Enforcer {
  const [barrierWord] = plainText(row, "barrier").split(/\W/);
  return {
    name: cellText(row, "enforcer") || "none",
    barrier: BARRIERS.find((each) => each === barrierWord) ?? "none",
    observes: plainText(row, "mode").startsWith("observe"),
  };
}

/**
 * A row's barrier and mode describe its outside enforcer, so they ask nothing of us. Further columns,
 * such as "Kind" and "Command", have us enforce it too.
 */
export function publishedTableToDrafts(table: TableBlock, file: string): Draft[] {
  return listRows(table, file).flatMap((row): Draft[] => {
    const words = ruleWords(row);
    const notOurs = cellText(row, "kind") ? ["barrier"] : ["barrier", "mode"];
    const keys = row.fields
      .filter(({ key }) => RULE_KEYS.includes(key) && !notOurs.includes(key))
      .map((field) =>
        field.key === "id" ? { ...field, value: field.value.replaceAll("*", "") } : field,
      );
    return words ? [{ line: row.line, parts: [words, ...keys], enforcer: parseEnforcer(row) }] : [];
  });
}
