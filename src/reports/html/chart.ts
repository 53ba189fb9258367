import { html } from "hono/html";
import type { Curve } from "./curve.ts";
import type { Markup, Tone } from "./page.ts";

const WIDTH = 440;
const TOP = 26;
const BASELINE = 146;

export interface Chart {
  title: string;
  curves: Curve[];
  total: number;
  /** The label of each point on the horizontal axis, whose title is `axis`. */
  points: string[];
  axis: string;
  /** Without one, a bar is good when it reaches `total`. */
  tone?: Tone;
}

function renderPanel({ name, counts }: Curve, { total, points, axis, tone: given }: Chart): Markup {
  const step = WIDTH / points.length;
  const width = Math.min(step * 0.7, 56);
  const columns = points.map((point, index) => {
    const count = counts[index] ?? null;
    const middle = Math.round(step * (index + 0.5));
    const bar = (style: string, height: number): Markup =>
      html`<rect class="${style}" x="${middle - width / 2}" y="${BASELINE - height}" width="${width}" height="${height}" rx="2"/>`;
    const height = count === null ? 0 : Math.max(3, Math.round((count / total) * (BASELINE - TOP)));
    const tone = given ?? (count === total ? "good" : "bad");
    return html`${bar("whole", BASELINE - TOP)}${bar(`bar ${tone}`, height)}
<text class="count" x="${middle}" y="${BASELINE - height - 6}">${count ?? "?"}</text>
<text x="${middle}" y="${BASELINE + 17}">${point}</text>`;
  });
  const description = `${name}: ${counts.map((count) => count ?? "unknown").join(", ")} of ${total}`;
  return html`<figure class="card"><figcaption>${name}</figcaption>
<svg viewBox="0 0 ${WIDTH} ${BASELINE + 42}" role="img" aria-label="${description}">
<path class="axis" d="M0 ${BASELINE}H${WIDTH}"/>${columns}
<text x="${WIDTH / 2}" y="${BASELINE + 35}">${axis}</text></svg></figure>`;
}

/** A panel for each curve, on one scale. Drawn on one panel, curves that agree would hide each other. */
export function chartSection(chart: Chart): Markup {
  const panels = chart.curves.map((curve) => renderPanel(curve, chart));
  return html`<h2>${chart.title}</h2><div class="charts">${panels}</div>`;
}
