import type {
  BehaviourValue,
  Catalogue,
  CataloguePlatform,
  Recipe,
} from "../../src/model/catalogue-schema.ts";
import { LETTERS } from "../../src/resolver/check-results.ts";
import { compareVersions } from "../../src/system/compare-versions.ts";

/** A result on a release that differs from the previous release on which it was measured. */
export interface Change {
  version: string;
  /** The last release with the earlier result. The change happened somewhere after it. */
  since: string;
  subject: string;
  text: string;
  direction: "better" | "worse" | "other";
}

/** A behaviour's value in words. */
export function valueText(value: BehaviourValue): string {
  if (Array.isArray(value)) return value.join(", ") || "none";
  if (typeof value === "boolean") return value ? "yes" : "no";
  return value?.toLocaleString("en") ?? "none";
}

/** Describes how a behaviour's value changed. For lists, names only the added and dropped items. */
export function differenceText(before: BehaviourValue, after: BehaviourValue): string {
  if (!Array.isArray(before) || !Array.isArray(after)) {
    return `${valueText(before)} → ${valueText(after)}`;
  }
  const parts = {
    adds: after.filter((item) => !before.includes(item)),
    drops: before.filter((item) => !after.includes(item)),
  };
  return Object.entries(parts)
    .flatMap(([verb, items]) => (items.length > 0 ? `${verb} ${items.join(", ")}` : []))
    .join("; ");
}

function behaviourChanges({ behaviours }: CataloguePlatform): Change[] {
  return behaviours.flatMap(({ title, runs }) =>
    runs.flatMap((run, index): Change[] => {
      const before = runs[index - 1];
      if (!before) return [];
      const text = differenceText(before.value, run.value);
      return [{ version: run.from, since: before.to, subject: title, text, direction: "other" }];
    }),
  );
}

function recipeChanges(recipe: Recipe, measured: string[]): Change[] {
  const flips = new Map<string, Omit<Change, "subject" | "text"> & { checks: Set<string> }>();
  const resultStrings = Object.values(recipe.results)
    .flatMap(Object.values)
    .flatMap(Object.entries);
  for (const [check, resultString] of resultStrings as [string, string][]) {
    const verdicts = measured
      .map((version, index) => ({ version, letter: resultString[index] }))
      .filter(({ letter }) => letter === LETTERS.held || letter === LETTERS.failed);
    for (const [index, { version, letter }] of verdicts.entries()) {
      const before = verdicts[index - 1];
      if (!before || before.letter === letter) continue;
      const direction = letter === LETTERS.held ? "better" : "worse";
      const key = [version, before.version, direction].join();
      const checks = (flips.get(key)?.checks ?? new Set<string>()).add(check);
      flips.set(key, { version, since: before.version, direction, checks });
    }
  }
  return [...flips.values()].map(({ checks, ...flip }) => ({
    ...flip,
    subject: recipe.title,
    text: `${flip.direction === "better" ? "now holds" : "now fails"} ${[...checks].join(", ")}`,
  }));
}

/** The releases on which a platform's evidence changes, newest first. */
export function evidenceChanges(
  catalogue: Catalogue,
  platform: CataloguePlatform,
): [string, Change[]][] {
  const changes = [
    ...catalogue.recipes
      .filter((recipe) => recipe.platform === platform.id)
      .flatMap((recipe) => recipeChanges(recipe, platform.measured)),
    ...behaviourChanges(platform),
  ];
  return [...new Set(changes.map(({ version }) => version))]
    .sort((a, b) => compareVersions(b, a))
    .map((version) => [version, changes.filter((change) => change.version === version)]);
}

/** The version that the upgrade page starts from: the last before a recipe's results changed. */
export function defaultUpgradeStart(catalogue: Catalogue, platform: CataloguePlatform): string {
  const changes = evidenceChanges(catalogue, platform).flatMap(([, each]) => each);
  const latest = changes.find(({ direction }) => direction !== "other");
  return latest?.since ?? platform.measured[0] ?? platform.releases[0] ?? "0.0.0";
}
