import type {
  Catalogue,
  CatalogueCheck,
  CatalogueKind,
  CataloguePlatform,
  Recipe,
} from "../../src/model/catalogue-schema.ts";
import type { KindId } from "../../src/model/ids.ts";
import { CONSENT_COSTS } from "../../src/model/vocabulary.ts";
import { type CheckEstimate, estimateCheck, worseState } from "../../src/resolver/check-results.ts";
import { type Choice, LABELS, type Target } from "../../src/resolver/resolution.ts";
import { findPlatform, resolve } from "../../src/resolver/resolve.ts";
import { covers, selectVersions } from "../../src/resolver/versions.ts";

/** What the visitor has picked. */
export type Selection = Required<Target>;

/** The newest measured release, within a recipe's range if there is one. */
export function newestMeasured({ measured, releases }: CataloguePlatform, range = "*"): string {
  const covered = (version: string): boolean => covers(range, version);
  return measured.findLast(covered) ?? releases.findLast(covered) ?? releases.at(-1) ?? "0.0.0";
}

/** What a page shows until the visitor picks something else. */
export function defaultSelection(platform: CataloguePlatform, recipe?: Recipe): Selection {
  const version = newestMeasured(platform, recipe?.versions);
  return { platform: platform.id, version, scope: recipe?.scopes[0] ?? "project", allow: [] };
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

/** Why a recipe was not chosen. */
export function rejectionReason({ rejected }: Choice, recipe: string): string | undefined {
  return rejected.find((each) => each.recipe === recipe)?.reason;
}

/** Combines estimates into one with the worst state and the weakest label. */
export function weakestEstimate(estimates: CheckEstimate[]): CheckEstimate {
  return estimates.reduce((a, b) => ({
    state: worseState(a.state, b.state),
    label: LABELS.indexOf(a.label) <= LABELS.indexOf(b.label) ? a.label : b.label,
  }));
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
): (check: Pick<CatalogueCheck, "id">) => CheckEstimate {
  const platform = findPlatform(catalogue, selection.platform);
  const { versions } = selectVersions(selection.version, platform);
  const resultsByCheck = recipe.results[selection.scope]?.[kind] ?? {};
  const inRange = versions.every((version) => covers(recipe.versions, version));
  return ({ id }) => {
    const estimate = weakestEstimate(
      versions.map((version) =>
        estimateCheck(resultsByCheck[id] ?? "", platform.measured, version),
      ),
    );
    // Results from inside a recipe's version range do not apply outside it.
    return inRange || estimate.label !== "untested"
      ? estimate
      : { ...estimate, state: "unmeasured" };
  };
}
