import type { Catalogue, Recipe } from "../model/catalogue-schema.ts";
import type { ConsentCost } from "../model/vocabulary.ts";
import { type Assessment, assess, type RecipeQuery } from "./assess.ts";
import { whyEvidenceFails, whyIneligible } from "./eligibility.ts";
import { betterFirst, whyItLost } from "./ranking.ts";
import type { Rejection } from "./resolution.ts";

interface RecipeSelection {
  winner: Assessment | undefined;
  rejected: Rejection[];
}

/** The recipes for the question's platform and kind. */
export function candidateRecipes(
  { recipes }: Catalogue,
  { platform, need }: RecipeQuery,
): Recipe[] {
  return recipes.filter(
    (recipe) => recipe.platform === platform.id && recipe.kinds.includes(need.kind),
  );
}

/** The best recipe for a question, and why each of the others lost. */
export function chooseRecipe(
  catalogue: Catalogue,
  question: RecipeQuery,
  allow: ConsentCost[],
): RecipeSelection {
  const rejected: Rejection[] = [];
  const eligible: Assessment[] = [];
  for (const recipe of candidateRecipes(catalogue, question)) {
    let reason = whyIneligible(recipe, question, allow, catalogue.advisories);
    if (!reason) {
      const assessment = assess(recipe, question);
      reason = whyEvidenceFails(assessment, question);
      if (!reason) eligible.push(assessment);
    }
    if (reason) rejected.push({ recipe: recipe.id, reason });
  }
  const [winner, ...losers] = eligible.sort(betterFirst);
  const outranked = losers.map((loser) => ({
    recipe: loser.recipe.id,
    reason: whyItLost(loser, winner ?? loser, question.checks),
  }));
  rejected.sort((a, b) => (a.recipe < b.recipe ? -1 : 1));
  return { winner, rejected: [...outranked, ...rejected] };
}
