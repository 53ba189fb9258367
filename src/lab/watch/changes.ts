import type { Advisory, Catalogue, Recipe } from "../../model/catalogue-schema.ts";
import type { KindId, PlatformId } from "../../model/ids.ts";
import type { Scope } from "../../model/vocabulary.ts";
import { behaviourValues } from "../../resolver/behaviour.ts";
import { estimateCheck, LETTERS, lastConclusive } from "../../resolver/check-results.ts";
import { findPlatform, resolve } from "../../resolver/resolve.ts";
import { covers } from "../../resolver/versions.ts";

/** How one release differs from the evidence before it. */
export interface ReleaseChanges {
  platform: PlatformId;
  version: string;
  broke: string[];
  possible: string[];
  ranges: string[];
  behaviours: string[];
  inconclusive: number;
  advisories: Advisory[];
}

interface Comparison {
  scope: Scope;
  kind: KindId;
  check: string;
  required: boolean;
  now: string;
  /** The state estimated from the earlier releases. */
  was: string;
  /**
   * The last release with a conclusive result, unless it is the previous one. The change may then
   * be older.
   */
  lastRun: string | undefined;
  /** The later releases on which it held. */
  heldLater: string[];
}

function compare(catalogue: Catalogue, recipe: Recipe, index: number): Comparison[] {
  const { measured, releases } = findPlatform(catalogue, recipe.platform);
  const version = measured[index] ?? "";
  const previous = releases[releases.indexOf(version) - 1];
  return recipe.scopes.flatMap((scope) =>
    catalogue.kinds.flatMap(({ id: kind, checks }) =>
      checks.flatMap(({ id: check, tier }) => {
        const letters = recipe.results[scope]?.[kind]?.[check];
        if (!letters) return [];
        const earlier = letters.slice(0, index);
        const last = measured[lastConclusive(earlier)];
        return {
          scope,
          kind,
          check,
          required: tier === "required",
          now: letters.charAt(index),
          was: estimateCheck(earlier, measured, version).state,
          lastRun: last === previous ? undefined : last,
          heldLater: measured.filter((_, at) => at > index && letters.charAt(at) === LETTERS.held),
        };
      }),
    ),
  );
}

function formatCheckNames(comparisons: Comparison[]): string {
  const names = comparisons.map(({ check, lastRun }) =>
    lastRun ? `"${check}" (last run on ${lastRun})` : `"${check}"`,
  );
  return [...new Set(names)].join(", ");
}

/**
 * The first later release on which the broken checks all hold again. If any is required, only those
 * count.
 */
function findFixedRelease(broken: Comparison[]): string | undefined {
  const fatal = broken.filter(({ required }) => required);
  const worst = fatal.length > 0 ? fatal : broken;
  return worst[0]?.heldLater.find((release) =>
    worst.every(({ heldLater }) => heldLater.includes(release)),
  );
}

function draftAdvisory(
  catalogue: Catalogue,
  recipe: Recipe,
  version: string,
  versions: string,
  broken: [Comparison, ...Comparison[]],
): Advisory {
  const { platform } = recipe;
  const fatal = broken.find(({ required }) => required);
  const { kind, scope } = fatal ?? broken[0];
  const best = resolve(catalogue, { platform, version, scope }, [{ kind }]).choices[0]?.recipe;
  const use = best && best !== recipe.id ? best : undefined;
  const name = findPlatform(catalogue, platform).name;
  return {
    id: `${recipe.id.replace("/", "-")}-${version}`,
    date: catalogue.date,
    platform,
    versions,
    recipe: recipe.id,
    message: `On ${name} ${version}, ${recipe.id} fails ${formatCheckNames(broken)}.${use ? ` Use ${use}.` : ""}`,
    withdraws: fatal !== undefined,
    use,
  };
}

function changedBehaviours(catalogue: Catalogue, id: PlatformId, index: number): string[] {
  const platform = findPlatform(catalogue, id);
  const [before, version] = [platform.measured[index - 1], platform.measured[index]];
  if (!before || !version) return [];
  return platform.behaviours.flatMap((behaviour) => {
    const [was, now] = [before, version].map((release) =>
      JSON.stringify(behaviourValues(platform, behaviour.id, release)[0]),
    );
    return was === now ? [] : [`${behaviour.id}: ${was} became ${now}`];
  });
}

/** What a measured release broke and made possible, with a draft advisory for each broken recipe. */
export function findReleaseChanges(
  catalogue: Catalogue,
  platform: PlatformId,
  version: string,
): ReleaseChanges {
  const index = findPlatform(catalogue, platform).measured.indexOf(version);
  const changes: ReleaseChanges = {
    platform,
    version,
    broke: [],
    possible: [],
    ranges: [],
    behaviours: changedBehaviours(catalogue, platform, index),
    inconclusive: 0,
    advisories: [],
  };
  for (const recipe of catalogue.recipes.filter((each) => each.platform === platform)) {
    const all = compare(catalogue, recipe, index);
    const inRange = covers(recipe.versions, version);
    changes.inconclusive += all.filter(({ now }) => now === LETTERS.inconclusive).length;

    // A failing required check is reported even when it has no earlier result.
    const [first, ...others] = all.filter(
      ({ now, was, required }) =>
        now === LETTERS.failed && (was === "held" || (required && was !== "failed")),
    );
    if (inRange && first) {
      const broken: [Comparison, ...Comparison[]] = [first, ...others];
      const end = findFixedRelease(broken);
      const versions = end ? `>=${version} <${end}` : `>=${version}`;
      const advisory = draftAdvisory(catalogue, recipe, version, versions, broken);
      changes.advisories.push(advisory);
      changes.broke.push(`${recipe.id} fails ${formatCheckNames(broken)}`);
      const rangeChange = end ? `leave out ${versions}` : `end its range before ${version}`;
      if (advisory.withdraws) changes.ranges.push(`${recipe.id}: ${rangeChange}`);
    }

    const fixed = all.filter(
      ({ now, was }) => now === LETTERS.held && was !== "held" && was !== "unmeasured",
    );
    if (fixed.length > 0)
      changes.possible.push(`${recipe.id} now holds ${formatCheckNames(fixed)}`);
    const passes = all.every(({ now, required }) => !required || now === LETTERS.held);
    const explained = recipe.leftOut.some(({ versions }) => covers(versions, version));
    if (!inRange && passes && !explained) changes.ranges.push(`${recipe.id}: take in ${version}`);
  }
  return changes;
}
