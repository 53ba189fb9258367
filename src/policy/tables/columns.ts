import { InputError } from "../../system/errors.ts";
import type { Field } from "../fields.ts";
import type { TableBlock } from "../outline.ts";

/** A column's heading without its markup. */
function toLabel(cell: string): string {
  return cell.replace(/[*_`:]/g, "").trim();
}

/** The headings of a table, in lower case. */
export function columnKeys({ rows: [header] }: TableBlock): string[] {
  return header?.cells.map((cell) => toLabel(cell).toLowerCase()) ?? [];
}

export interface Row {
  line: number;
  /** One for each value. An empty cell or a dash gives none. */
  fields: Field[];
}

export function listRows({ rows: [header, ...rows] }: TableBlock, file: string): Row[] {
  const labels = header?.cells.map(toLabel) ?? [];
  return rows.map(({ cells, line }) => {
    if (cells.slice(labels.length).some(Boolean)) {
      const message = 'This row has more cells than the header. Write a "|" in a value as "\\|".';
      throw new InputError(message, { file, line });
    }
    const fields = labels.flatMap((label, column): Field[] => {
      const cell = cells[column] ?? "";
      if (/^([-–—]*|n\/a)$/i.test(cell)) return [];
      const shared = { label, key: label.toLowerCase(), line, inTable: true, prose: "" };
      return cell
        .split(/\s*<br\s*\/?>\s*/i)
        .map((value) => ({ ...shared, value, listed: [], code: [] }));
    });
    return { line, fields };
  });
}

/** The text of a row's cell, on one line. */
export function cellText({ fields }: Row, key: string): string {
  return fields.flatMap((field) => (field.key === key ? field.value : [])).join(" ");
}
