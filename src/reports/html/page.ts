import { html, raw } from "hono/html";
import { STYLE } from "./style.ts";

/** Made by the `html` tag, which escapes every string that is put into it. */
export type Markup = ReturnType<typeof html>;

export type Tone = "good" | "bad" | "unsure" | "plain";
export type Cell = string | { text: string; tone: Tone; wraps?: true };

export interface Page {
  command: string;
  headline: string;
  lead: string;
  sections: Markup[];
}

const renderCell = (cell: Cell): Markup =>
  typeof cell === "string"
    ? html`<td>${cell}</td>`
    : html`<td class="${cell.tone}${cell.wraps && " wraps"}">${cell.text}</td>`;

/** A titled table, whose first row and first column are its headings. */
export function tableSection(title: string, [head = [], ...rows]: Cell[][]): Markup {
  const body = rows.map(
    ([first, ...cells]) => html`<tr><th scope="row">${first}</th>${cells.map(renderCell)}</tr>`,
  );
  return html`<h2>${title}</h2>
<div class="card" tabindex="0"><table>
<thead><tr>${head.map((text) => html`<th scope="col">${text}</th>`)}</tr></thead>
<tbody>${body}</tbody></table></div>`;
}

export function notesSection(title: string, notes: string[]): Markup {
  return html`<h2>${title}</h2><ul>${notes.map((note) => html`<li>${note}</li>`)}</ul>`;
}

/** One HTML file that loads nothing and runs nothing. */
export function renderPage({ command, headline, lead, sections }: Page): string {
  return String(html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${headline}</title>
<style>${raw(STYLE)}</style>
<main>
<p class="command">abp-recipes ${command}</p>
<h1>${headline}</h1>
<p class="lead">${lead}</p>
${sections}
</main>
</html>
`);
}
