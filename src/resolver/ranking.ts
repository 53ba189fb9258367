import type { CatalogueCheck } from "../model/catalogue-schema.ts";
import { compareBarriers } from "../model/vocabulary.ts";
import type { Assessment } from "./assess.ts";
import { CHECK_STATES } from "./check-results.ts";

/** The index of the first check on which two assessments differ, or -1. */
export function firstDifference(a: Assessment, b: Assessment): number {
  return a.states.findIndex((state, index) => state !== b.states[index]);
}

/**
 * Sorts the better recipe first. The first check that differs decides. Checks are never counted:
 * a deny rule that misses commands would win because it has no process that can crash.
 */
export function betterFirst(a: Assessment, b: Assessment): number {
  const index = firstDifference(a, b);
  const rank = ({ states }: Assessment): number =>
    CHECK_STATES.indexOf(states[index] ?? "unmeasured");
  return (
    rank(b) - rank(a) ||
    compareBarriers(b.barrier, a.barrier) ||
    a.recipe.costs.length - b.recipe.costs.length ||
    (a.recipe.id < b.recipe.id ? -1 : 1)
  );
}

/** Why `loser` sorts after `winner`. */
export function whyItLost(loser: Assessment, winner: Assessment, checks: CatalogueCheck[]): string {
  const index = firstDifference(loser, winner);
  const check = checks[index];
  if (check) {
    const verb = loser.states[index] === "failed" ? "fails" : "has no result for";
    return `it ${verb} "${check.id}"`;
  }
  if (loser.barrier !== winner.barrier) return `its barrier is only ${loser.barrier}`;
  if (loser.recipe.costs.length !== winner.recipe.costs.length) return "it costs more";
  return `it is no better than ${winner.recipe.id}`;
}
