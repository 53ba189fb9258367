import type { Catalogue } from "../model/catalogue-schema.ts";
import { type ConsentCost, compareBarriers } from "../model/vocabulary.ts";
import { type Assessment, checksWith, type Question } from "./assess.ts";
import { candidateRecipes, chooseRecipe } from "./choose-recipe.ts";
import { firstDifference } from "./ranking.ts";
import type { Upgrade } from "./resolution.ts";
import { firstHolds } from "./strip.ts";
import { covers, newerThan } from "./versions.ts";

function improves(later: Assessment, now: Assessment | undefined): boolean {
  if (!now) return true;
  const index = firstDifference(later, now);
  if (index === -1) return compareBarriers(later.barrier, now.barrier) > 0;
  return later.standings[index] === "held" && now.standings[index] === "failed";
}

/** The later releases on which a check starts to hold or a range opens, and the newest. */
function promisingReleases(catalogue: Catalogue, question: Question): string[] {
  const { platform, versions, scope, need } = question;
  const [oldest = "0.0.0"] = versions;
  const later = newerThan(platform.measured, oldest);
  const recipes = candidateRecipes(catalogue, question);
  const strips = recipes.flatMap(({ results }) => Object.values(results[scope]?.[need.kind] ?? {}));
  const promising = new Set([
    ...[...new Set(strips)].flatMap(firstHolds).map((index) => platform.measured[index]),
    ...recipes
      .filter((recipe) => !covers(recipe.versions, oldest))
      .map((recipe) => later.find((release) => covers(recipe.versions, release))),
    later.at(-1),
  ]);
  return later.filter((release) => promising.has(release));
}

/** The first later release on which the lab saw something better. For a fleet, its new floor. */
export function findUpgrade(
  catalogue: Catalogue,
  question: Question,
  allow: ConsentCost[],
  now: Assessment | undefined,
): Upgrade | null {
  for (const version of promisingReleases(catalogue, question)) {
    const { winner } = chooseRecipe(catalogue, { ...question, versions: [version] }, allow);
    if (!winner || winner.label === "untested" || !improves(winner, now)) continue;
    const held = checksWith("held", question, winner);
    const closes = checksWith("failed", question, now).filter((id) => held.includes(id));
    return { version, recipe: winner.recipe.id, closes };
  }
  return null;
}
