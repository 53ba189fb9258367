import type { Catalogue, Recipe } from "../model/catalogue-schema.ts";
import type { ConsentCost } from "../model/vocabulary.ts";
import { type Assessment, assess, type Question } from "./assess.ts";
import { whyNotEnough, whyUnfit } from "./eligibility.ts";
import { betterFirst, whyItLost } from "./ranking.ts";
import type { Rejection } from "./resolution.ts";

interface Contest {
  winner: Assessment | undefined;
  rejected: Rejection[];
}

/** The recipes for the question's platform and kind. */
export function candidateRecipes({ recipes }: Catalogue, { platform, need }: Question): Recipe[] {
  return recipes.filter(
    (recipe) => recipe.platform === platform.id && recipe.kinds.includes(need.kind),
  );
}

/** The best recipe for a question, and why each of the others lost. */
export function chooseRecipe(
  catalogue: Catalogue,
  question: Question,
  allow: ConsentCost[],
): Contest {
  const rejected: Rejection[] = [];
  const fit: Assessment[] = [];
  for (const recipe of candidateRecipes(catalogue, question)) {
    let reason = whyUnfit(recipe, question, allow, catalogue.advisories);
    if (!reason) {
      const assessment = assess(recipe, question);
      reason = whyNotEnough(assessment, question);
      if (!reason) fit.push(assessment);
    }
    if (reason) rejected.push({ recipe: recipe.id, reason });
  }
  const [winner, ...losers] = fit.sort(betterFirst);
  const beaten = losers.map((loser) => ({
    recipe: loser.recipe.id,
    reason: whyItLost(loser, winner ?? loser, question.checks),
  }));
  rejected.sort((a, b) => (a.recipe < b.recipe ? -1 : 1));
  return { winner, rejected: [...beaten, ...rejected] };
}
