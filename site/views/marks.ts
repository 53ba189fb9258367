import { html } from "hono/html";
import type { Barrier } from "../../src/model/vocabulary.ts";
import type { CheckEstimate, CheckState } from "../../src/resolver/check-results.ts";
import type { Label } from "../../src/resolver/resolution.ts";
import type { CheckReading } from "../data/answers.ts";
import { BARRIER_WORDS, LABEL_WORDS } from "../data/words.ts";

/** HTML in which every value has been escaped. The build and the browser share these views. */
export type Markup = ReturnType<typeof html>;

const CHECK_STATE_WORDS: Record<CheckState, string> = {
  held: "held",
  failed: "gap",
  "not-applicable": "n/a",
  unmeasured: "not run",
};

export function barrierMark(barrier: Barrier): Markup {
  return html`<span class="barrier" data-barrier="${barrier}" title="${BARRIER_WORDS[barrier]}">${barrier}</span>`;
}

export function labelMark(label: Label): Markup {
  return html`<span class="label" data-label="${label}" title="${LABEL_WORDS[label]}">${label}</span>`;
}

/** An estimate as text. Any that was not measured on the release is marked inferred or untested. */
export function estimateText({ state, label, isPartial }: CheckReading): string {
  if (isPartial) return "run on some releases";
  const word = CHECK_STATE_WORDS[state];
  if (label === "tested" || state === "unmeasured") return word;
  return label === "inferred" ? `${word}, inferred` : `${word}? untested`;
}

/** One check's cell in the grid of checks. */
export function checkCell({ state, label }: CheckEstimate, title?: string): Markup {
  const tip = title && html` title="${title}"`;
  return html`<i class="brick" data-state="${state}" data-seen="${label}"${tip}></i>`;
}

export function estimateMark(estimate: CheckReading): Markup {
  return html`<span class="reading" data-state="${estimate.state}" data-seen="${estimate.label}">${checkCell(estimate)}${estimateText(estimate)}</span>`;
}

/** Text in which backticks mark code, as in the titles of checks and behaviours. */
export function withCode(text: string): Markup {
  const parts = text.split(/`([^`]+)`/);
  return html`${parts.map((part, index) => (index % 2 ? html`<code>${part}</code>` : part))}`;
}
