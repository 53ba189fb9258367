import { KIND_IDS } from "../../model/ids.ts";
import { InputError, unknownName } from "../../system/errors.ts";
import type { Draft } from "../drafts.ts";
import { refuseUnreadKey } from "../fields.ts";
import { isEverydayPhrase, normalizeKindName, resembles } from "../keys.ts";
import type { TableBlock } from "../outline.ts";
import { cellText, columnKeys, listRows } from "./columns.ts";

export function findRuleColumn(table: TableBlock): string | undefined {
  return columnKeys(table).find((key) => /^(the )?rules?( text)?$/.test(key));
}

function refuseMissingRuleColumn(table: TableBlock, file: string): void {
  const [header, ...rows] = table.rows;
  const misspelt = columnKeys(table).find((key) => key !== "role" && resembles(key, "rule"));
  const namesKind = rows.some(({ cells }) =>
    cells.some(
      (cell) => !isEverydayPhrase(cell) && KIND_IDS.some((id) => id === normalizeKindName(cell)),
    ),
  );
  if (!misspelt && !namesKind) return;
  throw new InputError(
    misspelt
      ? unknownName("column", misspelt, ["rule"])
      : 'This table names kinds but has no "rule" column. Add one for each rule\'s words.',
    { file, line: header?.line },
  );
}

/** One draft for each row of a table that has a "Rule" column. */
export function tableToDrafts(table: TableBlock, file: string): Draft[] {
  const ruleColumn = findRuleColumn(table);
  if (!ruleColumn) {
    refuseMissingRuleColumn(table, file);
    return [];
  }
  return listRows(table, file).flatMap((row): Draft[] => {
    const words = cellText(row, ruleColumn);
    refuseUnreadKey({ text: words, line: row.line }, file, "first");
    const fields = row.fields.filter(({ key }) => key !== ruleColumn);
    return words || fields.length ? [{ line: row.line, parts: [words, ...fields] }] : [];
  });
}
