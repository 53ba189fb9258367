import { readFileSync } from "node:fs";
import { parseOutline } from "../policy/outline.ts";
import { packageFile } from "../system/package-files.ts";

/** What each code means, from the manual's tables, which are the one place that says so. */
export function describeCodes(
  page = readFileSync(packageFile("docs", "doctor.md"), "utf8"),
): { id: string; meaning: string; remedy: string }[] {
  return parseOutline(page)
    .flatMap((block) =>
      block.type === "table" && block.rows[0]?.cells[0] === "Code" ? block.rows.slice(1) : [],
    )
    .map(({ cells }) => cells.map((cell) => cell.replace(/\[([^\]]*)\]\([^)]*\)/g, "$1")))
    .map(([code = "", meaning = "", remedy = ""]) => ({
      id: code.replaceAll("`", ""),
      meaning,
      remedy,
    }));
}
