import type {
  BehaviourValue,
  Catalogue,
  CataloguePlatform,
  Recipe,
} from "../../src/model/catalogue-schema.ts";
import type { KindId } from "../../src/model/ids.ts";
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
  /** For a change of a recipe: the scopes that it was seen in, and each check with one of its kinds. */
  evidence?: { recipe: Recipe; scopes: string[]; checks: { id: string; kind: KindId }[] };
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

type Flip = Pick<Change, "version" | "since" | "direction">;

/** The releases on which a check's verdict differs from its last one. */
function findFlips(resultString: string, measured: string[]): Flip[] {
  const verdicts = measured
    .map((version, index) => ({ version, letter: resultString[index] }))
    .filter(({ letter }) => letter === LETTERS.held || letter === LETTERS.failed);
  return verdicts.flatMap(({ version, letter }, index): Flip[] => {
    const before = verdicts[index - 1];
    if (!before || before.letter === letter) return [];
    const direction = letter === LETTERS.held ? "better" : "worse";
    return [{ version, since: before.version, direction }];
  });
}

function recipeChanges(recipe: Recipe, measured: string[]): Change[] {
  const changes = new Map<string, Change>();
  for (const [scope, byKind] of Object.entries(recipe.results)) {
    const kindsByFlip = new Map<string, { flip: Flip; kinds: Map<string, KindId> }>();
    for (const [kind, byCheck] of Object.entries(byKind)) {
      for (const [check, resultString] of Object.entries(byCheck)) {
        for (const flip of findFlips(resultString, measured)) {
          const key = JSON.stringify(flip);
          const kinds = kindsByFlip.get(key)?.kinds ?? new Map<string, KindId>();
          if (!kinds.has(check)) kinds.set(check, kind as KindId);
          kindsByFlip.set(key, { flip, kinds });
        }
      }
    }
    // Scopes with the same change share it.
    for (const [key, { flip, kinds }] of kindsByFlip) {
      const verb = flip.direction === "better" ? "now holds" : "now fails";
      const text = `${verb} ${[...kinds.keys()].join(", ")}`;
      const scopes = [...(changes.get(key + text)?.evidence?.scopes ?? []), scope];
      const checks = [...kinds].map(([id, kind]) => ({ id, kind }));
      const subject = `${recipe.title}, at ${scopes.join(" and ")} scope`;
      changes.set(key + text, { ...flip, subject, text, evidence: { recipe, scopes, checks } });
    }
  }
  return [...changes.values()];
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
  return latest?.since ?? platform.measured.at(-2) ?? platform.releases[0] ?? "0.0.0";
}
