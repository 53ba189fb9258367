import { html } from "hono/html";
import {
  fitToColumns,
  REPORT_COLUMNS,
  type Report,
  type ReportRow,
} from "../../kinds/canary/report.ts";

const WIDTH = 440;
const MARGIN = 28;
const HEADER_HEIGHT = 92;
const ROW_HEIGHT = 32;
const COLOURS = { background: "#15181e", divider: "#2a2f3a", label: "#a3acbd", value: "#f2f4f8" };
const CANARY = "#ffd84d";
const ALARM = "#ff9585";

function renderRow(top: number, { label, value, alarming }: ReportRow): string {
  const name = fitToColumns(label, 14);
  const figure = fitToColumns(`${alarming ? "! " : ""}${value}`, REPORT_COLUMNS - 1 - name.length);
  return [
    html`<path d="M${MARGIN} ${top}H${WIDTH - MARGIN}" stroke="${COLOURS.divider}"/>`,
    html`<text x="${MARGIN}" y="${top + 21}" fill="${COLOURS.label}">${name}</text>`,
    html`<text x="${WIDTH - MARGIN}" y="${top + 21}" text-anchor="end" fill="${alarming ? ALARM : COLOURS.value}">${figure}</text>`,
  ].join("");
}

/** The report as a self-contained SVG card. It names no path and quotes no conversation. */
export function reportCard({ title, rows }: Report): string {
  const height = HEADER_HEIGHT + rows.length * ROW_HEIGHT + MARGIN / 2;
  const accent = rows.some((row) => row.alarming) ? ALARM : CANARY;
  return [
    html`<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}" role="img" font-family="ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace" font-size="15">`,
    html`<title>${fitToColumns(title, REPORT_COLUMNS)}</title>`,
    html`<desc>${rows.map(({ label, value }) => fitToColumns(`${label}: ${value}`, 80)).join("; ")}</desc>`,
    html`<rect width="${WIDTH}" height="${height}" rx="14" fill="${COLOURS.background}"/>`,
    html`<circle cx="${WIDTH - MARGIN - 7}" cy="32" r="7" fill="${accent}"/>`,
    html`<text x="${MARGIN}" y="36" font-size="12" fill="${COLOURS.label}">Agent Behaviour Policy: session report</text>`,
    html`<text x="${MARGIN}" y="68" font-size="19" font-weight="700" fill="${accent}">${fitToColumns(title, 33)}</text>`,
    ...rows.map((row, index) => renderRow(HEADER_HEIGHT + index * ROW_HEIGHT, row)),
    "</svg>\n",
  ].join("\n");
}
