import { html } from "hono/html";
import type { Catalogue, Recipe } from "../../src/model/catalogue-schema.ts";
import { type Selection, selectedReleases } from "../data/answers.ts";
import type { Change } from "../data/changes.ts";
import { formatCount } from "../data/format.ts";
import { pathTo, recipePath, withSelection } from "../data/paths.ts";
import { releaseStates } from "../data/release-states.ts";
import { coverageText, targetName } from "./answer.ts";
import { checkLink, gapItem, groupByGap } from "./gaps.ts";
import { type Markup, withCode } from "./marks.ts";

export function selectionHeading(catalogue: Catalogue, selection: Selection): Markup {
  const { platform, version } = selection;
  return html`<h2>Recipes on ${targetName(catalogue, selection)}</h2>
    <p>${coverageText(catalogue, { ...selection, os: "linux" })} <a href="${withSelection(pathTo("upgrade/"), { platform, version })}">Compare it with another</a>.</p>`;
}

/** How a recipe's required checks came out on the selected releases, as a link to their records. */
export function recipeStanding(catalogue: Catalogue, selection: Selection, recipe: Recipe): Markup {
  const { platform, version, scope } = selection;
  if (!recipe.scopes.includes(scope))
    return html`<span class="quiet">It has no ${scope} scope.</span>`;
  const { label, versions } = selectedReleases(catalogue, selection);
  const states = releaseStates(catalogue, recipe, scope, recipe.kinds, versions);
  const counts = (["failed", "untested", "held"] as const)
    .map((outcome) => ({ outcome, all: states.filter((state) => state.outcome === outcome) }))
    .filter(({ all }) => all.length > 0);
  const parts = counts.map(({ outcome, all }) => {
    const where = counts.length > 1 ? formatCount(all.length, "release") : label;
    const inferred = all.filter((state) => state.label === "inferred").length;
    const kinds = Math.min(...all.map(({ heldKinds }) => heldKinds));
    const isPartial = outcome === "held" && kinds < recipe.kinds.length;
    return [
      `${outcome} on ${where}`,
      ...(isPartial ? [`for ${kinds} of its ${recipe.kinds.length} kinds`] : []),
      ...(inferred > 0 ? [inferred < all.length ? "in part inferred" : "inferred"] : []),
    ].join(", ");
  });
  const outside = states.some(({ inRange }) => !inRange) ? ["outside its range"] : [];
  const page = withSelection(recipePath(recipe), { platform, version, scope, os: "linux" });
  return html`<a class="go" href="${page}#checks" data-outcome="${counts[0]?.outcome}">${[...parts, ...outside].join("; ")}</a>`;
}

/** A change. One of a recipe says which gaps it opens or closes, and links to the runs that show it. */
export function changeItem({ version, subject, text, since, direction, evidence }: Change): Markup {
  const against = html`<small>against ${since}</small>`;
  if (!evidence) return html`<li>${withCode(subject)}: <b>${text}</b> ${against}</li>`;
  const { recipe, scopes, checks } = evidence;
  const selection = {
    platform: recipe.platform,
    version,
    scope: scopes[0] ?? "project",
    os: "linux",
  };
  const gaps = groupByGap(checks).map(({ gap, items }) => {
    const links = items.map(({ id, kind }) =>
      checkLink({ id, page: withSelection(recipePath(recipe, kind), selection) }),
    );
    return gapItem(direction === "worse" ? gap : { ...gap, remedy: "" }, html`${links}`);
  });
  return html`<li data-direction="${direction}">${subject}, <b>${direction === "worse" ? "opens" : "closes"}</b> ${against}
    <ul class="gap-list">${gaps}</ul></li>`;
}
