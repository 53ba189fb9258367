import type { Catalogue, Recipe } from "../../src/model/catalogue-schema.ts";
import type { KindId } from "../../src/model/ids.ts";
import type { Scope } from "../../src/model/vocabulary.ts";
import { estimateCheck } from "../../src/resolver/check-results.ts";
import type { Label } from "../../src/resolver/resolution.ts";
import { findPlatform } from "../../src/resolver/resolve.ts";
import { covers } from "../../src/resolver/versions.ts";
import { getKind, weakestEstimate } from "./answers.ts";

/** What is known of a recipe's required checks on one release. */
export interface ReleaseState {
  version: string;
  outcome: "held" | "failed" | "untested";
  label: Label;
  inRange: boolean;
  /** How many of the kinds held. */
  heldKinds: number;
}

type KindState = Pick<ReleaseState, "outcome" | "label">;

function judgeKind(resultStrings: string[], measured: string[], version: string): KindState {
  const estimates = resultStrings.map((each) => estimateCheck(each, measured, version));
  // One known failure decides the outcome, even if the other checks are untested.
  const failures = estimates.filter(({ state, label }) => state !== "held" && label !== "untested");
  if (failures.length > 0) {
    const isTested = failures.some(({ label }) => label === "tested");
    return { outcome: "failed", label: isTested ? "tested" : "inferred" };
  }
  const { label } = weakestEstimate(estimates);
  return { outcome: label === "untested" ? "untested" : "held", label };
}

/**
 * A recipe on these releases, or on every known one, judged by the required checks of these kinds. It
 * fails where one of them fails. Otherwise it holds where one holds, as some are measured on few releases.
 */
export function releaseStates(
  catalogue: Catalogue,
  recipe: Recipe,
  scope: Scope,
  kinds: KindId[],
  versions?: string[],
): ReleaseState[] {
  const { releases, measured } = findPlatform(catalogue, recipe.platform);
  const requiredByKind = kinds.map((kind) => {
    const required = getKind(catalogue, kind)
      .checks.filter(({ tier, only }) => tier === "required" && !only)
      .map(({ id }) => recipe.results[scope]?.[kind]?.[id] ?? "");
    return required.length > 0 ? [...new Set(required)] : [""];
  });
  return (versions ?? releases).map((version) => {
    const states = requiredByKind.map((required) => judgeKind(required, measured, version));
    const failed = states.filter(({ outcome }) => outcome === "failed");
    const held = states.filter(({ outcome }) => outcome === "held");
    const deciding = failed.length > 0 ? failed : held;
    const { outcome = "untested", label = "untested" } =
      deciding.find((each) => each.label === "tested") ?? deciding[0] ?? {};
    const inRange = covers(recipe.versions, version);
    return { version, outcome, label, inRange, heldKinds: held.length };
  });
}
