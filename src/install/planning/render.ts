import { KINDS } from "../../kinds/kinds.ts";
import type { Job } from "../../model/hook-exchange.ts";
import type { KindId } from "../../model/ids.ts";
import { layerConfigs } from "../../model/layer-configs.ts";
import type { Rule } from "../../model/policy.ts";
import type { Config } from "../../model/recipe-schema.ts";
import { NODE_PLATFORMS, type System } from "../../model/systems.ts";
import type { Scope } from "../../model/vocabulary.ts";
import type { PlaceholderContext } from "../../platforms/placeholder.ts";
import type { Platform } from "../../platforms/platform.ts";
import type { JsonObject } from "../../system/json.ts";
import { fillJson } from "./fill.ts";
import { installsMod, jobsIn, mapHandlers, withMergedHooks } from "./hook-groups.ts";
import { withCleanShell, withPowerShellForm } from "./hook-line.ts";
import { placeholdersFor } from "./placeholders.ts";

/** A recipe's unfilled config, and the rules that it serves. */
export interface Assignment {
  config: Config;
  rules: Rule[];
}

interface RenderContext extends Omit<PlaceholderContext, "rules"> {
  /** The install is for one machine, on which no hook line runs in PowerShell. */
  posixOnly?: boolean;
  /** The gate's shell must start without the user's shell variables. See `withCleanShell`. */
  cleansShell?: boolean;
}

function inBothShells(handler: JsonObject): JsonObject {
  const { command } = handler;
  return typeof command === "string"
    ? { ...handler, command: withPowerShellForm(command) }
    : handler;
}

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
    const shared = placeholdersFor(platform, { ...context, rules: all });
    const { timeout, refuse, powerShellRefuse } = shared;
    const own = placeholdersFor(platform, { ...context, rules });
    const values = Object.assign(own, { timeout, refuse, powerShellRefuse });
    const template = context.posixOnly ? config : mapHandlers(config, inBothShells);
    return fillJson(template as JsonObject, values, context.parts) as Config;
  });
  const merged = withMergedHooks(layerConfigs(filled));
  if (!context.cleansShell) return merged;
  const isGate = ({ command }: JsonObject): boolean =>
    String(command).includes(`${platform.id} tool ||`);
  return mapHandlers(merged, (handler) => (isGate(handler) ? withCleanShell(handler) : handler));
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
  os: System = "linux",
): Config {
  return renderConfig(platform, [{ config, rules: [rule] }], {
    scope,
    policyPath: "ABP.md",
    policyText: "(the text of ABP.md)",
    managedInstallFolder:
      scope === "managed" ? `${platform.config.managedFolders[NODE_PLATFORMS[os]]}/abp` : undefined,
    parts: 1,
    posixOnly: scope !== "project" && os !== "windows",
    cleansShell: scope === "managed" && os !== "windows",
  });
}
