import { KINDS } from "../../kinds/kinds.ts";
import type { Job } from "../../model/hook-exchange.ts";
import type { KindId } from "../../model/ids.ts";
import { layerConfigs } from "../../model/layer-configs.ts";
import type { Rule } from "../../model/policy.ts";
import type { Config } from "../../model/recipe-schema.ts";
import type { Scope } from "../../model/vocabulary.ts";
import type { PlaceholderContext } from "../../platforms/placeholder.ts";
import type { Platform } from "../../platforms/platform.ts";
import type { JsonObject } from "../../system/json.ts";
import { fillJson } from "./fill.ts";
import { installsMod, jobsIn, withMergedHooks } from "./hook-groups.ts";
import { placeholdersFor } from "./placeholders.ts";

/** A recipe's unfilled config, and the rules that it is to keep. */
export interface Assignment {
  config: Config;
  rules: Rule[];
}

type Surroundings = Omit<PlaceholderContext, "rules">;

/** The rules of every assignment that calls on this job, or on the mod. */
export function rulesServedBy(job: Job | "mod", assignments: Assignment[]): Rule[] {
  const serving = assignments.filter(({ config }) =>
    job === "mod" ? installsMod(config) : jobsIn(config).includes(job),
  );
  return [...new Set(serving.flatMap(({ rules }) => rules))];
}

/** Fills the assignments' placeholders and merges them into one literal config. */
export function renderConfig(
  platform: Platform,
  assignments: Assignment[],
  surroundings: Surroundings,
): Config {
  const filled = assignments.map(({ config, rules }) => {
    // One process serves every recipe on an event, so its timeout and its way of failing are shared.
    const sharing = jobsIn(config)
      .filter((job) => job === "tool" || job === "stop")
      .flatMap((job) => rulesServedBy(job, assignments));
    const all = [...new Set([...rules, ...sharing])];
    const { timeout, refuse } = placeholdersFor(platform, { ...surroundings, rules: all });
    const own = placeholdersFor(platform, { ...surroundings, rules });
    const values = Object.assign(own, { timeout, refuse });
    return fillJson(config as JsonObject, values, surroundings.parts) as Config;
  });
  return withMergedHooks(layerConfigs(filled));
}

/** The kind's example, as a rule. */
export function exampleRule(kind: KindId): Rule {
  return { id: "1", line: 1, kind, mode: "enforce", ...KINDS[kind].example };
}

/** A recipe's config as it would be written for one rule, for showing. */
export function previewConfig(
  platform: Platform,
  config: Config,
  scope: Scope,
  rule: Rule,
): Config {
  return renderConfig(platform, [{ config, rules: [rule] }], {
    scope,
    policyPath: "ABP.md",
    policyText: "(the text of ABP.md)",
    managedInstallFolder:
      scope === "managed" ? `${platform.config.managedFolders.linux}/abp` : undefined,
    parts: 1,
  });
}
