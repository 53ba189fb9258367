import {
  fitToColumns,
  REPORT_COLUMNS,
  type Report,
  type ReportRow,
} from "../../kinds/canary/report.ts";

const WIDTH = 440;
const MARGIN = 28;
const HEAD = 92;
const ROW = 32;
const COLOURS = { ground: "#15181e", rule: "#2a2f3a", label: "#a3acbd", value: "#f2f4f8" };
const CANARY = "#ffd84d";
const ALARM = "#ff9585";

const escaped = (text: string): string =>
  text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

function rowAt(top: number, { label, value, alarming }: ReportRow): string {
  const name = fitToColumns(label, 14);
  const figure = fitToColumns(`${alarming ? "! " : ""}${value}`, REPORT_COLUMNS - 1 - name.length);
  return [
    `<path d="M${MARGIN} ${top}H${WIDTH - MARGIN}" stroke="${COLOURS.rule}"/>`,
    `<text x="${MARGIN}" y="${top + 21}" fill="${COLOURS.label}">${escaped(name)}</text>`,
    `<text x="${WIDTH - MARGIN}" y="${top + 21}" text-anchor="end" fill="${alarming ? ALARM : COLOURS.value}">${escaped(figure)}</text>`,
  ].join("");
}

/** The report as a self-contained SVG card. It names no path and quotes no conversation. */
export function reportCard({ title, rows }: Report): string {
  const height = HEAD + rows.length * ROW + MARGIN / 2;
  const accent = rows.some((row) => row.alarming) ? ALARM : CANARY;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}" role="img" font-family="ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace" font-size="15">`,
    `<title>${escaped(fitToColumns(title, REPORT_COLUMNS))}</title>`,
    `<desc>${escaped(rows.map(({ label, value }) => fitToColumns(`${label}: ${value}`, 80)).join("; "))}</desc>`,
    `<rect width="${WIDTH}" height="${height}" rx="14" fill="${COLOURS.ground}"/>`,
    `<circle cx="${WIDTH - MARGIN - 7}" cy="32" r="7" fill="${accent}"/>`,
    `<text x="${MARGIN}" y="36" font-size="12" fill="${COLOURS.label}">Agent Behaviour Policy: session report</text>`,
    `<text x="${MARGIN}" y="68" font-size="19" font-weight="700" fill="${accent}">${escaped(fitToColumns(title, 33))}</text>`,
    ...rows.map((row, index) => rowAt(HEAD + index * ROW, row)),
    "</svg>\n",
  ].join("\n");
}
