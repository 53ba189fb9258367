import type { Advisory, Recipe } from "../model/catalogue-schema.ts";
import { CONSENT_COSTS, type ConsentCost, compareBarriers } from "../model/vocabulary.ts";
import type { Assessment, RecipeQuery } from "./assess.ts";
import { covers } from "./versions.ts";

/** The advisories about a recipe on any of these versions. */
export function advisoriesFor(
  recipe: Recipe,
  versions: readonly string[],
  advisories: Advisory[],
): Advisory[] {
  return advisories.filter(
    (advisory) =>
      advisory.recipe === recipe.id &&
      versions.some((version) => covers(advisory.versions, version)),
  );
}

/** Why a recipe is ineligible whatever its evidence, if it is. */
export function whyIneligible(
  recipe: Recipe,
  { need, versions, scope }: RecipeQuery,
  allow: readonly ConsentCost[],
  advisories: Advisory[],
): string | undefined {
  if (need.recipe && need.recipe !== recipe.id) return `the rule asks for ${need.recipe}`;
  if (!recipe.scopes.includes(scope)) return `it has no ${scope} scope`;

  const outside = versions.find((version) => !covers(recipe.versions, version));
  if (outside) return `its range (${recipe.versions}) leaves out ${outside}`;

  const feature = need.features?.find((each) => recipe.cannot.includes(each));
  if (feature) return `it cannot express "${feature}"`;

  const withdrawal =
    recipe.withdrawn ??
    advisoriesFor(recipe, versions, advisories).find((each) => each.withdraws)?.message;
  if (withdrawal) return `withdrawn: ${withdrawal}`;

  const cost = CONSENT_COSTS.find((each) => recipe.costs.includes(each) && !allow.includes(each));
  return cost && `it needs --allow ${cost}`;
}

/** Why the evidence rules a recipe out, if it does. */
export function whyEvidenceFails(
  { states, barrier }: Assessment,
  { need, checks }: RecipeQuery,
): string | undefined {
  const unmet = checks.find(
    (check, index) =>
      check.tier === "required" &&
      (states[index] === "failed" || states[index] === "not-applicable"),
  );
  if (unmet) return `it does not hold the required check "${unmet.id}"`;
  if (need.barrier && compareBarriers(barrier, need.barrier) < 0) {
    return `its barrier is ${barrier}, and the rule asks for ${need.barrier}`;
  }
  return undefined;
}
