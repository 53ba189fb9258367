import type {
  Catalogue,
  CatalogueCheck,
  CatalogueKind,
  CataloguePlatform,
  Recipe,
} from "../../src/model/catalogue-schema.ts";
import type { KindId } from "../../src/model/ids.ts";
import { CONSENT_COSTS } from "../../src/model/vocabulary.ts";
import { type Choice, LABELS, type Target } from "../../src/resolver/resolution.ts";
import { platformIn, resolve } from "../../src/resolver/resolve.ts";
import { type CheckEstimate, estimateCheck, worse } from "../../src/resolver/strip.ts";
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

export function kindIn(catalogue: Catalogue, id: string): CatalogueKind {
  const kind = catalogue.kinds.find((each) => each.id === id);
  if (!kind) throw new Error(`The catalogue has no kind "${id}".`);
  return kind;
}

export function recipeIn(catalogue: Catalogue, id: string | null): Recipe | undefined {
  return catalogue.recipes.find((each) => each.id === id);
}

/** The resolver's answer for one kind, or for a rule of it that insists on one recipe. */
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
export function reasonAgainst({ rejected }: Choice, recipe: string): string | undefined {
  return rejected.find((each) => each.recipe === recipe)?.reason;
}

/** The worst standing and the weakest label among some readings. */
export function weakest(readings: CheckEstimate[]): CheckEstimate {
  return readings.reduce((a, b) => ({
    standing: worse(a.standing, b.standing),
    label: LABELS.indexOf(a.label) <= LABELS.indexOf(b.label) ? a.label : b.label,
  }));
}

/** Reads a recipe's checks on the selected releases. A choice labels only its required ones. */
export function checkReader(
  catalogue: Catalogue,
  selection: Selection,
  recipe: Recipe,
  kind: KindId,
): (check: Pick<CatalogueCheck, "id">) => CheckEstimate {
  const platform = platformIn(catalogue, selection.platform);
  const { versions } = selectVersions(selection.version, platform);
  const strips = recipe.results[selection.scope]?.[kind] ?? {};
  const inRange = versions.every((version) => covers(recipe.versions, version));
  return ({ id }) => {
    const reading = weakest(
      versions.map((version) => estimateCheck(strips[id] ?? "", platform.measured, version)),
    );
    // Outside a recipe's range, a result from inside it says nothing.
    return inRange || reading.label !== "untested"
      ? reading
      : { ...reading, standing: "unmeasured" };
  };
}
