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
}

/** A recipe on every known release, judged by the required checks of these kinds. */
export function releaseStates(
  catalogue: Catalogue,
  recipe: Recipe,
  scope: Scope,
  kinds: KindId[],
): ReleaseState[] {
  const { releases, measured } = findPlatform(catalogue, recipe.platform);
  const required = kinds.flatMap((kind) =>
    getKind(catalogue, kind)
      .checks.filter(({ tier, only }) => tier === "required" && !only)
      .map(({ id }) => recipe.results[scope]?.[kind]?.[id] ?? ""),
  );
  const resultStrings = required.length > 0 ? [...new Set(required)] : [""];
  return releases.map((version) => {
    const inRange = covers(recipe.versions, version);
    const estimates = resultStrings.map((resultString) =>
      estimateCheck(resultString, measured, version),
    );
    // One known failure decides the outcome, even if the other checks are untested.
    const failures = estimates.filter(
      ({ state, label }) => state !== "held" && label !== "untested",
    );
    if (failures.length > 0) {
      const label = failures.some((each) => each.label === "tested") ? "tested" : "inferred";
      return { version, outcome: "failed", label, inRange };
    }
    const { label } = weakestEstimate(estimates);
    return { version, outcome: label === "untested" ? "untested" : "held", label, inRange };
  });
}
