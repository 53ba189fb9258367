import type { Catalogue, Recipe } from "../model/catalogue-schema.ts";
import type { Choice } from "./resolution.ts";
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
 * For a range: the recipe of its newest release, if the older ones are no worse off with it than with
 * `common`, the best that they all have. The gaps stay those of `common`.
 */
export function withNewestRecipe(
  catalogue: Catalogue,
  releases: readonly string[],
  common: Choice,
  chooseOnNewest: (recipe?: string) => Choice,
): Choice {
  const chain = fallbackChain(catalogue, chooseOnNewest().recipe);
  const better = chain.slice(
    0,
    Math.max(
      0,
      chain.findIndex(({ id }) => id === common.recipe),
    ),
  );
  const recipe = better.find((each) => releases.every((release) => loadsOn(each, release)));
  const newest = recipe && chooseOnNewest(recipe.id);
  const from = recipe && releases.find((release) => covers(recipe.versions, release));
  if (!newest?.recipe || !common.recipe || !from) return common;
  const { versions, config, costs } = newest;
  const gaps = common.gaps.filter((gap) => newest.holds.includes(gap));
  return {
    ...common,
    recipe: newest.recipe,
    versions,
    config,
    costs,
    ...(newest.limit && { limit: newest.limit, limitGaps: newest.limitGaps }),
    gaps: [...new Set([...common.gaps, ...newest.gaps])],
    rejected: common.rejected.filter((each) => each.recipe !== newest.recipe),
    advisories: [...common.advisories, ...newest.advisories],
    upgrade: null,
    fallback: { recipe: common.recipe, before: from, gaps },
  };
}

/** The gaps that a choice has on the newest release that it serves. */
export function gapsOnNewest({ gaps, fallback }: Choice): string[] {
  return gaps.filter((gap) => !fallback?.gaps.includes(gap));
}
