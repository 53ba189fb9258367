import type {
  Catalogue,
  CatalogueCheck,
  CatalogueKind,
  CataloguePlatform,
  Recipe,
} from "../../src/model/catalogue-schema.ts";
import type { KindId } from "../../src/model/ids.ts";
import { CONSENT_COSTS } from "../../src/model/vocabulary.ts";
import { type CheckEstimate, worseState } from "../../src/resolver/check-results.ts";
import { type Choice, LABELS, type TargetOnSystem } from "../../src/resolver/resolution.ts";
import { findPlatform, resolve } from "../../src/resolver/resolve.ts";
import { estimateOnSystem, findLimit, listRuns } from "../../src/resolver/systems.ts";
import { covers, selectVersions, type VersionSelection } from "../../src/resolver/versions.ts";

/** What the visitor has picked. */
export type Selection = Required<TargetOnSystem>;

/** The newest measured release, within a recipe's range if there is one. */
export function newestMeasured({ measured, releases }: CataloguePlatform, range = "*"): string {
  const covered = (version: string): boolean => covers(range, version);
  return measured.findLast(covered) ?? releases.findLast(covered) ?? releases.at(-1) ?? "0.0.0";
}

/** What a page shows until the visitor picks something else. */
export function defaultSelection(platform: CataloguePlatform, recipe?: Recipe): Selection {
  const version = newestMeasured(platform, recipe?.versions);
  const scope = recipe?.scopes[0] ?? "project";
  return { platform: platform.id, version, scope, os: "linux", allow: [] };
}

export function selectedReleases(catalogue: Catalogue, selection: Selection): VersionSelection {
  return selectVersions(selection.version, findPlatform(catalogue, selection.platform));
}

export function getKind(catalogue: Catalogue, id: string): CatalogueKind {
  const kind = catalogue.kinds.find((each) => each.id === id);
  if (!kind) throw new Error(`The catalogue has no kind "${id}".`);
  return kind;
}

export function findRecipe(catalogue: Catalogue, id: string | null): Recipe | undefined {
  return catalogue.recipes.find((each) => each.id === id);
}

/** The resolver's choice for one kind, optionally pinned to one recipe. */
export function choiceFor(
  catalogue: Catalogue,
  selection: Selection,
  kind: KindId,
  recipe?: string,
): Choice {
  const target = recipe ? { ...selection, allow: [...CONSENT_COSTS] } : selection;
  return resolve(catalogue, target, [{ kind, recipe }]).choices[0] as Choice;
}

/** What one recipe gives. In a range, the best recipe may serve releases that a pinned one would not. */
export function choiceOfRecipe(
  catalogue: Catalogue,
  selection: Selection,
  kind: KindId,
  recipe: string,
): Choice {
  const best = choiceFor(catalogue, selection, kind);
  return best.recipe === recipe ? best : choiceFor(catalogue, selection, kind, recipe);
}

/** Why a recipe was not chosen. */
export function rejectionReason({ rejected }: Choice, recipe: string): string | undefined {
  return rejected.find((each) => each.recipe === recipe)?.reason;
}

/** A check on the selected releases. */
export interface CheckReading extends CheckEstimate {
  /** It is unmeasured on some of the releases, and measured on others. */
  isPartial?: boolean;
}

/** Combines estimates into one with the worst state and the weakest label. */
export function weakestEstimate(estimates: CheckEstimate[]): CheckEstimate {
  return estimates.reduce((a, b) => ({
    state: worseState(a.state, b.state),
    label: LABELS.indexOf(a.label) <= LABELS.indexOf(b.label) ? a.label : b.label,
  }));
}

/** A recipe's check on one release. Where a system limits the recipe, it is no better than what is left. */
export function estimateOnRelease(
  catalogue: Catalogue,
  { platform: id, os, scope, version }: Selection,
  recipe: Recipe,
  [kind, check]: [KindId, string],
): CheckEstimate {
  const platform = findPlatform(catalogue, id);
  const estimate = (each: Recipe): CheckEstimate =>
    estimateOnSystem(listRuns(platform, os, each, [scope, kind, check]), version);
  const own = estimate(recipe);
  const lesser = findRecipe(catalogue, findLimit(platform, os, recipe)?.recipe ?? null);
  const limited = lesser ? estimate(lesser) : own;
  return worseState(own.state, limited.state) === own.state ? own : limited;
}

/**
 * Returns a function that estimates a recipe's check on the selected releases. A `Choice` is not
 * enough, because its label covers only the required checks.
 */
export function createCheckEstimator(
  catalogue: Catalogue,
  selection: Selection,
  recipe: Recipe,
  kind: KindId,
): (check: Pick<CatalogueCheck, "id">) => CheckReading {
  const { versions } = selectedReleases(catalogue, selection);
  return ({ id }) => {
    const estimates = versions.map((version): CheckEstimate => {
      const estimate = estimateOnRelease(catalogue, { ...selection, version }, recipe, [kind, id]);
      // Results from inside a recipe's version range do not apply outside it.
      const applies = covers(recipe.versions, version) || estimate.label !== "untested";
      return applies ? estimate : { ...estimate, state: "unmeasured" };
    });
    const weakest = weakestEstimate(estimates);
    const isPartial =
      weakest.state === "unmeasured" && estimates.some(({ state }) => state !== "unmeasured");
    return { ...weakest, isPartial };
  };
}
