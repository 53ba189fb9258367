import { html } from "hono/html";
import { findGap, GAPS, type Gap } from "../../src/model/gaps.ts";
import type { KindId } from "../../src/model/ids.ts";
import type { Choice } from "../../src/resolver/resolution.ts";
import { formatCount } from "../data/format.ts";
import { type Markup, withCode } from "./marks.ts";

/** A failed check of a kind's recipe. `page` is the recipe's page, which has the check's record. */
export interface FailedCheck {
  id: string;
  kind: KindId;
  page: string;
}

/** The items by the gap that they share, those that ordinary work meets first. */
export function groupByGap<Item extends Omit<FailedCheck, "page">>(
  items: Item[],
): { gap: Gap; items: Item[] }[] {
  const groups = new Map<string, { gap: Gap; items: Item[] }>();
  for (const item of items) {
    const gap = findGap(item.id, item.kind);
    groups.set(gap.effect, { gap, items: [...(groups.get(gap.effect)?.items ?? []), item] });
  }
  return [...groups.values()].sort((a, b) => GAPS.indexOf(a.gap) - GAPS.indexOf(b.gap));
}

export function checkLink({ id, page }: Omit<FailedCheck, "kind">): Markup {
  return html`<a class="check-id" href="${page}#check-${id}" data-check="${id}">${id}</a> `;
}

/** A gap's sentence and its remedy, and then `more`. */
export function gapItem({ effect, remedy }: Gap, more: Markup): Markup {
  return html`<li><span class="effect">${withCode(effect)}</span> <span class="remedy">${withCode(remedy)}</span> ${more}</li>`;
}

/** What gets through where these checks fail, each cause once. The remedy is left out where it would not help. */
export function gapList(kind: KindId, ids: string[], page: string, hasRemedy = true): Markup {
  const groups = groupByGap(ids.map((id) => ({ id, kind, page })));
  return html`<ul class="gap-list" data-gaps>${groups.map(({ gap, items }) =>
    gapItem(hasRemedy ? gap : { ...gap, remedy: "" }, html`${items.map(checkLink)}`),
  )}</ul>`;
}

/** A choice's gaps. Checks that were not measured are counted apart, since they may be either. */
export function choiceGaps(choice: Choice, page: string, isRange: boolean): Markup {
  const { kind, gaps, unmeasured, fallback, limitGaps = [] } = choice;
  const onOlder = (fallback?.gaps ?? []).filter((id) => !limitGaps.includes(id));
  const onAll = gaps.filter((id) => ![...onOlder, ...limitGaps].includes(id));
  const where = isRange ? "on some of these releases" : "on this release";
  return html`${onAll.length > 0 && gapList(kind, onAll, page)}${limitGaps.length > 0 && gapList(kind, limitGaps, page, false)}${
    onOlder.length > 0 &&
    html`<p class="gaps">On releases before ${fallback?.before}, also:</p>${gapList(kind, onOlder, page)}`
  }${
    unmeasured.length > 0
      ? html`<p class="gaps unknown">${formatCount(unmeasured.length, "check")} not measured ${where}, so there may be further gaps.</p>`
      : gaps.length === 0 && html`<p class="gaps">No gap known.</p>`
  }`;
}
