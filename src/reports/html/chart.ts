import { html } from "hono/html";
import type { Curve } from "./curve.ts";
import type { Markup, Tone } from "./page.ts";

const WIDTH = 440;
const TOP = 26;
const FLOOR = 146;

export interface Chart {
  title: string;
  curves: Curve[];
  total: number;
  /** The name of each point, and of what they count. */
  points: string[];
  axis: string;
}

function panelOf({ name, counts }: Curve, { total, points, axis }: Chart): Markup {
  const step = WIDTH / points.length;
  const width = Math.min(step * 0.7, 56);
  const columns = points.map((point, index) => {
    const count = counts[index] ?? null;
    const middle = Math.round(step * (index + 0.5));
    const bar = (style: string, height: number): Markup =>
      html`<rect class="${style}" x="${middle - width / 2}" y="${FLOOR - height}" width="${width}" height="${height}" rx="2"/>`;
    const height = count === null ? 0 : Math.max(3, Math.round((count / total) * (FLOOR - TOP)));
    const tone: Tone = count === total ? "good" : "bad";
    return html`${bar("whole", FLOOR - TOP)}${bar(`bar ${tone}`, height)}
<text class="count" x="${middle}" y="${FLOOR - height - 6}">${count ?? "?"}</text>
<text x="${middle}" y="${FLOOR + 17}">${point}</text>`;
  });
  const said = `${name}: ${counts.map((count) => count ?? "unknown").join(", ")} of ${total}`;
  return html`<figure class="card"><figcaption>${name}</figcaption>
<svg viewBox="0 0 ${WIDTH} ${FLOOR + 42}" role="img" aria-label="${said}">
<path class="axis" d="M0 ${FLOOR}H${WIDTH}"/>${columns}
<text x="${WIDTH / 2}" y="${FLOOR + 35}">${axis}</text></svg></figure>`;
}

/** A panel for each curve, on one scale. Drawn on one panel, curves that agree would hide each other. */
export function chartSection(chart: Chart): Markup {
  const panels = chart.curves.map((curve) => panelOf(curve, chart));
  return html`<h2>${chart.title}</h2><div class="charts">${panels}</div>`;
}
