import { html } from "hono/html";
import type { Catalogue, Recipe } from "../../src/model/catalogue-schema.ts";
import type { KindId } from "../../src/model/ids.ts";
import { COSTS } from "../../src/model/vocabulary.ts";
import {
  choiceFor,
  choiceOfRecipe,
  findRecipe,
  rejectionReason,
  type Selection,
} from "../data/answers.ts";
import { recipePath } from "../data/paths.ts";
import { BARRIER_WORDS, LABEL_WORDS } from "../data/words.ts";
import { checkGrid, choiceNotes, isRange, targetName } from "./answer.ts";
import { choiceGaps } from "./gaps.ts";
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
  const own = choiceOfRecipe(catalogue, selection, kind, recipe.id);
  const best = choiceFor(catalogue, selection, kind);
  const winner = findRecipe(catalogue, best.recipe);
  const other =
    winner &&
    winner !== recipe &&
    html`The best there is <a href="${recipePath(winner, kind)}">${winner.title}</a>.`;
  const title = html`<h2>On ${targetName(catalogue, selection)}</h2>`;
  const isSeveral = isRange(catalogue, selection);
  if (!own.recipe) {
    const refusal = recipe.scopes.includes(selection.scope)
      ? html`<b>Do not use it ${selection.os !== "linux" ? "here" : isSeveral ? "on these releases" : "on this release"}:</b> ${rejectionReason(own, recipe.id)}.`
      : html`<b>It cannot be used at ${selection.scope} scope,</b> only at ${recipe.scopes.join(" or ")} scope.`;
    return html`<header class="heading">${title}</header>
      <p class="notice" data-unfit>${refusal} ${other}</p>`;
  }

  const rank =
    winner === recipe
      ? `The best recipe for ${kind} here.`
      : html`Not chosen, as ${rejectionReason(best, recipe.id)}. ${other}`;
  return html`<header class="heading">${title}<p>${rank}</p></header>
    <div class="verdict">
      <div><h3>Barrier</h3><p class="large">${barrierMark(own.barrier)}</p><p>${BARRIER_WORDS[own.barrier]}</p>
        <p>${labelMark(own.evidence)} ${LABEL_WORDS[own.evidence]}
          ${own.heldOn?.includes("wine") && "Its required checks held under wine."}</p></div>
      <div><h3>Gaps</h3>${checkGrid(catalogue, selection, own, recipe)}
        ${choiceGaps(own, "", isSeveral)}</div>
      ${costsSection(recipe)}
    </div>${choiceNotes(catalogue, own)}`;
}
