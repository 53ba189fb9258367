import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import semver from "semver";
import type { Catalogue } from "../model/catalogue-schema.ts";
import { PLATFORM_IDS } from "../model/ids.ts";
import type { Lock } from "../model/lock-schema.ts";
import { CONSENT_COSTS, compareBarriers } from "../model/vocabulary.ts";
import { gapsOnNewest } from "../resolver/fallback.ts";
import type { Resolution, Target } from "../resolver/resolution.ts";
import { InputError } from "../system/errors.ts";
import { stringAt } from "../system/json.ts";
import { tryReadJson } from "../system/json-file.ts";

/**
 * Merges the requested targets with those in the lock file. No recorded target is dropped, a
 * recorded range is not narrowed to this machine's version, and earlier consent to costs is kept.
 * `widen` gives the range of a shared install that must serve these releases.
 */
export function withRecordedTargets(
  { named, detected }: { named: Target[]; detected: Target[] },
  lock: Lock | null,
  catalogue: Catalogue,
  widen?: (target: Target, used: string[]) => string,
): Target[] {
  const unknown = lock?.targets.find((old) => !PLATFORM_IDS.some((id) => id === old.platform));
  if (unknown) {
    throw new InputError(
      `The install covers ${unknown.platform}, which this abp-recipes does not know. Upgrade it.`,
    );
  }
  return PLATFORM_IDS.flatMap((platform) => {
    const isForPlatform = (target: { platform: string }): boolean => target.platform === platform;
    const recorded = lock?.targets.find(isForPlatform);
    const range = recorded && !semver.valid(recorded.version) ? recorded : undefined;
    const version = (named.find(isForPlatform) ?? range ?? detected.find(isForPlatform) ?? recorded)
      ?.version;
    const costs = catalogue.recipes
      .filter(({ id }) => recorded?.choices.some(({ recipe }) => recipe === id))
      .flatMap((recipe) => recipe.costs);
    const allow = CONSENT_COSTS.filter((cost) => costs.includes(cost));
    if (version === undefined) return [];
    const target = { platform, version, allow };
    const isChosen = named.some(isForPlatform) || version === recorded?.version;
    const used = [version, ...(recorded ? [recorded.version] : [])];
    return widen && !isChosen ? { ...target, version: widen(target, used) } : target;
  });
}

/** The policy file that an install was made from, if `rules.json` names one that is still there. */
export function installedPolicyFile(installFolder: string): string | undefined {
  const path = stringAt(tryReadJson(join(installFolder, "rules.json")), "policyFile");
  const file = path && resolve(installFolder, path);
  return file && existsSync(file) ? file : undefined;
}

export interface Weakening {
  platform: Resolution["platform"];
  rule: string;
  /** The recipe that is currently installed for the rule. */
  former: string;
}

/** Rules whose new recipe has a lower barrier than the recorded one, or an additional gap. */
export function findWeakenings(resolutions: Resolution[], lock: Lock | null): Weakening[] {
  return resolutions.flatMap(({ platform, choices }) => {
    const recorded = lock?.targets.find((old) => old.platform === platform)?.choices ?? [];
    const byRule = new Map(recorded.map((each) => [`${each.kind} ${each.rule}`, each]));
    return choices.flatMap((choice) => {
      const { kind, rule, recipe, barrier } = choice;
      const old = byRule.get(`${kind} ${rule}`);
      if (!old?.recipe || !rule || !recipe || old.recipe === recipe) return [];
      const isWeaker =
        compareBarriers(barrier, old.barrier) < 0 ||
        gapsOnNewest(choice).some((gap) => !old.gaps.includes(gap));
      return isWeaker ? [{ platform, rule, former: old.recipe }] : [];
    });
  });
}
