import semver from "semver";
import type { Catalogue } from "../model/catalogue-schema.ts";
import { PLATFORMS } from "../platforms/platforms.ts";
import type { Need, Target } from "../resolver/resolution.ts";
import { resolve } from "../resolver/resolve.ts";
import { compareVersions, isOlder } from "../system/compare-versions.ts";

/**
 * The range that a shared install serves by default. It is the same for everyone whose release is in it,
 * and starts as early as it can while the newest release still gets its best recipes. `used` has the
 * releases that people are known to run, which it always includes.
 */
export function teamRange(
  catalogue: Catalogue,
  target: Target,
  needs: Need[],
  used: string[],
): string {
  const recipesOn = (version: string): string =>
    resolve(catalogue, { ...target, version }, needs)
      .choices.map(({ recipe }) => recipe)
      .join();
  const { choices, version: newest } = resolve(catalogue, { ...target, version: "latest" }, needs);
  const best = choices.map(({ recipe }) => recipe).join();
  const { teamsFrom } = PLATFORMS[target.platform];
  const starts = choices.flatMap(
    ({ versions }) => (versions && semver.minVersion(versions)?.version) || [],
  );
  const candidates = [
    ...new Set([teamsFrom, ...starts.filter((each) => isOlder(teamsFrom, each))]),
  ];
  const from =
    candidates.sort(compareVersions).find((each) => recipesOn(`>=${each}`) === best) ?? newest;
  return `>=${[from, ...used].sort(compareVersions)[0]}`;
}
