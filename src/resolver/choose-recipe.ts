import type { Catalogue, Recipe } from "../model/catalogue-schema.ts";
import { SYSTEM_NAMES, type System } from "../model/systems.ts";
import type { ConsentCost } from "../model/vocabulary.ts";
import { type Assessment, assess, type RecipeQuery } from "./assess.ts";
import { worseState } from "./check-results.ts";
import { whyEvidenceFails, whyIneligible } from "./eligibility.ts";
import { effectiveRecipe } from "./fallback.ts";
import { betterFirst, whyItLost } from "./ranking.ts";
import type { Rejection } from "./resolution.ts";
import { findLimit } from "./systems.ts";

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

function chooseOnLinux(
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

/** What a recipe gives on another system than Linux, or why it does not work there. */
function assessOnSystem(
  catalogue: Catalogue,
  recipe: Recipe,
  question: RecipeQuery,
  os: System,
): Assessment | string {
  const limit = findLimit(question.platform, os, recipe);
  const own = assess(recipe, question);
  const lesserId = limit?.recipe && effectiveRecipe(catalogue, limit.recipe, question.versions);
  const lesser = catalogue.recipes.find(({ id }) => id === lesserId);
  if (limit && !lesser) return limit.reason;
  const lesserStates = lesser ? assess(lesser, question).states : [];
  const states = own.states.map((state, index) => worseState(state, lesserStates[index] ?? state));
  const assessment = { ...own, states };
  return whyEvidenceFails(assessment, question) ?? assessment;
}

/**
 * The best recipe for a question, and why each of the others lost. An install must be the same on
 * every system, so Linux, which has the whole exam, decides the ranking for all of them.
 */
export function chooseRecipe(
  catalogue: Catalogue,
  question: RecipeQuery,
  allow: ConsentCost[],
): RecipeSelection {
  const { os = "linux" } = question;
  const { winner, rejected } = chooseOnLinux(catalogue, { ...question, os: "linux" }, allow);
  if (!winner || os === "linux") return { winner, rejected };
  const here = assessOnSystem(catalogue, winner.recipe, question, os);
  if (typeof here !== "string") return { winner: here, rejected };
  const rejection = { recipe: winner.recipe.id, reason: `on ${SYSTEM_NAMES[os]}, ${here}` };
  return { winner: undefined, rejected: [rejection, ...rejected] };
}
