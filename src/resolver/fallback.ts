import type { Catalogue, Recipe } from "../model/catalogue-schema.ts";
import type { RecipeQuery } from "./assess.ts";
import type { Choice } from "./resolution.ts";
import { estimateOnSystem, listRuns } from "./systems.ts";
import { covers } from "./versions.ts";

/** A recipe, the one that it falls back to, and so on. */
function fallbackChain({ recipes }: Pick<Catalogue, "recipes">, id: string | null): Recipe[] {
  const chain: Recipe[] = [];
  for (let next = id; next && !chain.some((each) => each.id === next); ) {
    const recipe = recipes.find((each) => each.id === next);
    if (recipe) chain.push(recipe);
    next = recipe?.fallback?.recipe ?? null;
  }
  return chain;
}

const loadsOn = ({ versions, fallback }: Recipe, release: string): boolean =>
  covers(versions, release) || (fallback !== undefined && covers(fallback.versions, release));

/** The recipe that an installed one amounts to on all of these releases. */
export function effectiveRecipe(
  catalogue: Pick<Catalogue, "recipes">,
  id: string,
  releases: readonly string[],
): string {
  const chain = fallbackChain(catalogue, id);
  const serves = (recipe: Recipe): boolean =>
    releases.every((release) => covers(recipe.versions, release));
  const [installed] = chain;
  const loads = installed && releases.every((release) => loadsOn(installed, release));
  return (loads && chain.find(serves)?.id) || id;
}

/**
 * The best recipe of the newest release with which the older ones are no worse off than with `common`.
 * `ranked` starts with the newest release's recipes, best first.
 */
function bestSharedRecipe(
  catalogue: Catalogue,
  releases: readonly string[],
  common: string,
  ranked: (string | null)[],
): Recipe | undefined {
  return ranked
    .map((id) => fallbackChain(catalogue, id))
    .filter((chain) => chain.some(({ id }) => id === common))
    .map(([recipe]) => recipe)
    .find((recipe) => recipe && releases.every((release) => loadsOn(recipe, release)));
}

/** The first release of the range from which the recipe serves in full, with none of these gaps. */
function firstReleaseWithout(
  gaps: string[],
  recipe: Recipe,
  { platform, versions, scope, need, os = "linux" }: RecipeQuery,
): string | undefined {
  const runs = gaps.map((id) => listRuns(platform, os, recipe, [scope, need.kind, id]));
  const lastLacking = versions.findLastIndex(
    (release) =>
      !covers(recipe.versions, release) ||
      runs.some((each) => estimateOnSystem(each, release).state !== "held"),
  );
  return lastLacking === -1 ? undefined : versions[lastLacking + 1];
}

/**
 * For a range: what its newest release can have beyond `common`, the best that they all have. That is
 * a better recipe, or the same one with fewer gaps. The gaps stay those of `common`.
 */
export function withNewestRecipe(
  catalogue: Catalogue,
  question: RecipeQuery,
  common: Choice,
  chooseOnNewest: (recipe?: string) => Choice,
): Choice {
  if (!common.recipe) return common;
  const best = chooseOnNewest();
  const ranked = [best, ...best.rejected].map(({ recipe }) => recipe);
  const recipe = bestSharedRecipe(catalogue, question.versions, common.recipe, ranked);
  if (!recipe) return common;
  const newest = recipe.id === best.recipe ? best : chooseOnNewest(recipe.id);
  const gaps = common.gaps.filter((gap) => newest.holds.includes(gap));
  const before = firstReleaseWithout(gaps, recipe, question);
  if (!newest.recipe || !before) return common;
  const { versions, config, costs } = newest;
  return {
    ...common,
    recipe: newest.recipe,
    versions,
    config,
    costs,
    ...(newest.limit && { limit: newest.limit, limitGaps: newest.limitGaps }),
    gaps: [...new Set([...common.gaps, ...newest.gaps])],
    rejected: common.rejected.filter((each) => each.recipe !== newest.recipe),
    advisories: [...new Set([...common.advisories, ...newest.advisories])],
    upgrade: recipe.id === common.recipe ? common.upgrade : null,
    fallback: { recipe: common.recipe, before, gaps },
  };
}

/** The gaps that a choice has on the newest release that it serves. */
export function gapsOnNewest({ gaps, fallback }: Choice): string[] {
  return gaps.filter((gap) => !fallback?.gaps.includes(gap));
}
