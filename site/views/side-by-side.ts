import { html } from "hono/html";
import type { Catalogue, CatalogueCheck } from "../../src/model/catalogue-schema.ts";
import type { KindId } from "../../src/model/ids.ts";
import { CONSENT_COSTS, TIERS } from "../../src/model/vocabulary.ts";
import {
  choiceFor,
  choiceOfRecipe,
  createCheckEstimator,
  findRecipe,
  getKind,
  type Selection,
} from "../data/answers.ts";
import { formatCount } from "../data/format.ts";
import { recipePath } from "../data/paths.ts";
import { TIER_WORDS } from "../data/words.ts";
import { choiceNotes, coverageText, isRange, rejections, targetName } from "./answer.ts";
import { choiceGaps } from "./gaps.ts";
import { barrierMark, estimateMark, labelMark, type Markup, withCode } from "./marks.ts";

/** A check's title and its id. */
export function checkName({ id, title, only }: CatalogueCheck): Markup {
  return html`<span class="check-name">${withCode(title)} <small>${id}${only && `, only for rules with ${only}`}</small></span>`;
}

/** The recipes that work for a kind, best first, check by check. */
export function sideBySide(catalogue: Catalogue, selection: Selection, kind: KindId): Markup {
  const best = choiceFor(catalogue, selection, kind);
  const columns = [best.recipe, ...best.rejected.map(({ recipe }) => recipe)].flatMap((id) => {
    const recipe = findRecipe(catalogue, id);
    const choice = recipe && choiceOfRecipe(catalogue, selection, kind, recipe.id);
    if (!recipe || !choice?.recipe) return [];
    return [{ recipe, choice, estimate: createCheckEstimator(catalogue, selection, recipe, kind) }];
  });

  const heads = columns.map(({ recipe, choice }) => {
    const consent = CONSENT_COSTS.find((cost) => recipe.costs.includes(cost));
    const isBest = recipe.id === best.recipe;
    const notRun =
      choice.unmeasured.length > 0 && ` known, ${choice.unmeasured.length} not measured`;
    return html`<th scope="col" data-recipe="${recipe.id}" class="${isBest && "best"}"><div>
      <small>${isBest ? "Best here" : consent && `Needs ${consent}`}</small>
      <a href="${recipePath(recipe, kind)}">${recipe.title}</a>
      <span class="marks">${barrierMark(choice.barrier)}${labelMark(choice.evidence)}</span>
      <span class="tally">${formatCount(choice.gaps.length, "gap")}${notRun}</span></div></th>`;
  });
  const cells = (check: CatalogueCheck): Markup[] =>
    columns.map(
      ({ recipe, estimate }) =>
        html`<td class="${recipe.id === best.recipe && "best"}">${
          check.only && recipe.cannot.includes(check.only)
            ? html`<span class="reading">cannot express</span>`
            : estimateMark(estimate(check))
        }</td>`,
    );
  const bodies = TIERS.map((tier) => {
    const rows = getKind(catalogue, kind)
      .checks.filter((check) => check.tier === tier)
      .map((check) => html`<tr><th scope="row">${checkName(check)}</th>${cells(check)}</tr>`);
    return (
      rows.length > 0 &&
      html`<tbody><tr class="tier"><th scope="rowgroup" colspan="${columns.length + 1}"><span>${TIER_WORDS[tier]}</span></th></tr>${rows}</tbody>`
    );
  });

  const winner = findRecipe(catalogue, best.recipe);
  return html`<header class="heading"><h2>Recipes on ${targetName(catalogue, selection)}</h2>
      <p>${coverageText(catalogue, selection)}</p></header>
    ${
      winner
        ? html`<div class="best-gaps"><p>The best is <a href="${recipePath(winner, kind)}">${winner.title}</a>.</p>
          ${choiceGaps(best, recipePath(winner, kind), isRange(catalogue, selection))}</div>`
        : html`<p class="notice">No recipe is chosen for this release, scope and consent.</p>`
    }
    ${choiceNotes(catalogue, best)}
    ${
      columns.length > 0 &&
      html`<div class="scrolls" tabindex="0" role="region" aria-label="Recipes, check by check"><table class="matrix">
        <thead><tr><th scope="col">Checks, in the order in which they decide</th>${heads}</tr></thead>${bodies}</table></div>`
    }
    ${best.rejected.length > 0 && html`<h3>Not chosen</h3>${rejections(catalogue, kind, best.rejected)}`}`;
}
