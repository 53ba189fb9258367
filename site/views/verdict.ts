import { html } from "hono/html";
import type { Catalogue, Recipe } from "../../src/model/catalogue-schema.ts";
import { findGap } from "../../src/model/gaps.ts";
import type { KindId } from "../../src/model/ids.ts";
import { COSTS } from "../../src/model/vocabulary.ts";
import {
  choiceFor,
  findRecipe,
  getKind,
  rejectionReason,
  type Selection,
} from "../data/answers.ts";
import { formatCount } from "../data/format.ts";
import { recipePath } from "../data/paths.ts";
import { BARRIER_WORDS, LABEL_WORDS } from "../data/words.ts";
import { checkGrid, choiceNotes, targetName } from "./answer.ts";
import { barrierMark, labelMark, type Markup, withCode } from "./marks.ts";

function costsSection({ costs, cannot }: Recipe): Markup {
  return html`<div><h3>Costs</h3>${
    costs.length > 0
      ? html`<ul>${costs.map((cost) => html`<li>It ${COSTS[cost]}.</li>`)}</ul>`
      : html`<p>None.</p>`
  }${cannot.length > 0 && html`<p>It cannot express ${withCode(cannot.map((each) => `\`${each}\``).join(", "))}.</p>`}</div>`;
}

/** One recipe's barrier, gaps and costs on the selected release. */
export function recipeVerdict(
  catalogue: Catalogue,
  selection: Selection,
  recipe: Recipe,
  kind: KindId,
): Markup {
  const own = choiceFor(catalogue, selection, kind, recipe.id);
  const best = choiceFor(catalogue, selection, kind);
  const winner = findRecipe(catalogue, best.recipe);
  const other =
    winner &&
    winner !== recipe &&
    html`The best there is <a href="${recipePath(winner, kind)}">${winner.title}</a>.`;
  const title = html`<h2>On ${targetName(catalogue, selection)}</h2>`;
  if (!own.recipe) {
    return html`<header class="heading">${title}</header>
      <p class="notice" data-unfit><b>Do not use it on this release:</b> ${rejectionReason(own, recipe.id)}. ${other}</p>`;
  }

  const rank =
    winner === recipe
      ? `The best recipe for ${kind} here.`
      : html`Not chosen, as ${rejectionReason(best, recipe.id)}. ${other}`;
  const gaps = getKind(catalogue, kind)
    .checks.filter(({ id }) => own.gaps.includes(id))
    .map(
      ({ id, title }) =>
        html`<li><a href="#check-${id}" data-check="${id}">${id}</a> <span title="Fails: ${title}">${withCode(findGap(id, kind).effect)} ${withCode(findGap(id, kind).remedy)}</span></li>`,
    );
  const notRun = own.unmeasured.length;
  return html`<header class="heading">${title}<p>${rank}</p></header>
    <div class="verdict">
      <div><h3>Barrier</h3><p class="large">${barrierMark(own.barrier)}</p><p>${BARRIER_WORDS[own.barrier]}</p>
        <p>${labelMark(own.evidence)} ${LABEL_WORDS[own.evidence]}</p></div>
      <div><h3>Gaps</h3>${checkGrid(catalogue, selection, own, recipe)}
        ${gaps.length > 0 ? html`<ul class="gap-list" data-gaps>${gaps}</ul>` : html`<p>None known.</p>`}
        ${notRun > 0 && html`<p>${formatCount(notRun, "check")} never run: ${own.unmeasured.join(", ")}.</p>`}</div>
      ${costsSection(recipe)}
    </div>${choiceNotes(catalogue, own)}`;
}
