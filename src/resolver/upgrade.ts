import type { Catalogue } from "../model/catalogue-schema.ts";
import { type ConsentCost, compareBarriers } from "../model/vocabulary.ts";
import { type Assessment, checksInState, type RecipeQuery } from "./assess.ts";
import { findHoldStarts } from "./check-results.ts";
import { candidateRecipes, chooseRecipe } from "./choose-recipe.ts";
import type { Upgrade } from "./resolution.ts";
import { covers, newerThan } from "./versions.ts";

function improves(later: Assessment, current: Assessment | undefined): boolean {
  if (!current) return true;
  // A check that was run on only one of the two releases shows no difference between them.
  const index = later.states.findIndex(
    (state, at) =>
      state !== current.states[at] && ![state, current.states[at]].includes("unmeasured"),
  );
  if (index === -1) return compareBarriers(later.barrier, current.barrier) > 0;
  return later.states[index] === "held" && current.states[index] === "failed";
}

/** The later releases where a check starts to hold or a recipe's range starts, and the newest. */
function candidateReleases(catalogue: Catalogue, question: RecipeQuery): string[] {
  const { platform, versions, scope, need } = question;
  const [oldest = "0.0.0"] = versions;
  const later = newerThan(platform.measured, oldest);
  const recipes = candidateRecipes(catalogue, question);
  const resultStrings = recipes.flatMap(({ results }) =>
    Object.values(results[scope]?.[need.kind] ?? {}),
  );
  const candidates = new Set([
    ...[...new Set(resultStrings)].flatMap(findHoldStarts).map((index) => platform.measured[index]),
    ...recipes
      .filter((recipe) => !covers(recipe.versions, oldest))
      .map((recipe) => later.find((release) => covers(recipe.versions, release))),
    later.at(-1),
  ]);
  return later.filter((release) => candidates.has(release));
}

/** The first later release with a better measured result. For a range, its new minimum version. */
export function findUpgrade(
  catalogue: Catalogue,
  question: RecipeQuery,
  allow: ConsentCost[],
  current: Assessment | undefined,
): Upgrade | null {
  for (const version of candidateReleases(catalogue, question)) {
    const { winner } = chooseRecipe(catalogue, { ...question, versions: [version] }, allow);
    if (!winner || winner.label === "untested" || !improves(winner, current)) continue;
    const held = checksInState("held", question, winner);
    const closes = checksInState("failed", question, current).filter((id) => held.includes(id));
    return { version, recipe: winner.recipe.id, closes };
  }
  return null;
}
