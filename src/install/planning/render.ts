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

/** A recipe's unfilled config, and the rules that it serves. */
export interface Assignment {
  config: Config;
  rules: Rule[];
}

type RenderContext = Omit<PlaceholderContext, "rules">;

/** The rules of every assignment that uses this job, or the mod. */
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
  context: RenderContext,
): Config {
  const filled = assignments.map(({ config, rules }) => {
    // One process serves every recipe on an event, so they share its timeout and failure handling.
    const sharing = jobsIn(config)
      .filter((job) => job === "tool" || job === "stop")
      .flatMap((job) => rulesServedBy(job, assignments));
    const all = [...new Set([...rules, ...sharing])];
    const { timeout, refuse } = placeholdersFor(platform, { ...context, rules: all });
    const own = placeholdersFor(platform, { ...context, rules });
    const values = Object.assign(own, { timeout, refuse });
    return fillJson(config as JsonObject, values, context.parts) as Config;
  });
  return withMergedHooks(layerConfigs(filled));
}

/** The kind's example, as a rule. */
export function exampleRule(kind: KindId): Rule {
  return { id: "1", line: 1, kind, mode: "enforce", ...KINDS[kind].example };
}

/** A recipe's config as it would be written for one rule, for display. */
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
