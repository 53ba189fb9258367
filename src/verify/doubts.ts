import type { Catalogue } from "../model/catalogue-schema.ts";
import type { RuleOutcome } from "./rule-verdict.ts";

/** What applies to the real CLI and may be missing from the scratch copy. */
export interface Doubts {
  switches: string[];
  leftOut: string[];
  /** These matter only to a recipe that needs Node. */
  leftOutForNode: string[];
}

/** Names the cause of a failure, and keeps a pass from counting for more than the scratch copy shows. */
export function withDoubts(
  catalogue: Catalogue,
  recipeId: string | null,
  verdict: RuleOutcome,
  doubts: Doubts,
): RuleOutcome {
  const recipe = catalogue.recipes.find(({ id }) => id === recipeId);
  const isMod = recipe?.costs.includes("mods");
  // A recipe that the catalogue no longer has may rest on hooks too.
  if (!recipeId || (recipe && !recipe.config.settings?.hooks && !isMod)) return verdict;
  const [cause] = doubts.switches;
  if (verdict.outcome !== "held")
    return cause ? { ...verdict, reason: `${verdict.reason}. ${cause}` } : verdict;
  if (cause)
    return {
      outcome: "inconclusive",
      reason: `it passed in the scratch copy, but its hooks may not run here. ${cause}`,
    };
  const leftOut = [...doubts.leftOut, ...(isMod ? [] : doubts.leftOutForNode)];
  if (leftOut.length === 0) return verdict;
  return {
    outcome: "inconclusive",
    reason: `the scratch copy had to leave out what could affect a hook: ${leftOut.join("; ")}`,
  };
}
