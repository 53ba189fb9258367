import { html } from "hono/html";
import type { Barrier } from "../../src/model/vocabulary.ts";
import type { Label } from "../../src/resolver/resolution.ts";
import type { CheckEstimate, CheckState } from "../../src/resolver/strip.ts";
import { BARRIER_WORDS, LABEL_WORDS } from "../data/words.ts";

/** HTML in which every value has been escaped. The build and the browser share these views. */
export type Markup = ReturnType<typeof html>;

const STANDING_WORDS: Record<CheckState, string> = {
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

/** A reading in words. Only one that was seen on the release stands unqualified. */
export function readingText({ standing, label }: CheckEstimate): string {
  const word = STANDING_WORDS[standing];
  if (label === "tested" || standing === "unmeasured") return word;
  return label === "inferred" ? `${word}, inferred` : `${word}? untested`;
}

/** One check as a brick of a wall. */
export function checkCell({ standing, label }: CheckEstimate, title?: string): Markup {
  const tip = title && html` title="${title}"`;
  return html`<i class="brick" data-standing="${standing}" data-seen="${label}"${tip}></i>`;
}

export function readingMark(reading: CheckEstimate): Markup {
  return html`<span class="reading" data-standing="${reading.standing}" data-seen="${reading.label}">${checkCell(reading)}${readingText(reading)}</span>`;
}

/** Text in which backticks mark code, as in the titles of checks and behaviours. */
export function withCode(text: string): Markup {
  const parts = text.split(/`([^`]+)`/);
  return html`${parts.map((part, index) => (index % 2 ? html`<code>${part}</code>` : part))}`;
}
