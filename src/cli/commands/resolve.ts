import { relative } from "node:path";
import type { Command } from "commander";
import { configText } from "../../install/planning/config-text.ts";
import { exampleRule, previewConfig } from "../../install/planning/render.ts";
import { countServedRules } from "../../kinds/rule-purpose.ts";
import { KIND_IDS, type KindId } from "../../model/ids.ts";
import type { Policy } from "../../model/policy.ts";
import { SYSTEMS, type System, toSystem } from "../../model/systems.ts";
import { PLATFORMS } from "../../platforms/platforms.ts";
import { unreadTableWarnings } from "../../policy/unread-table-text.ts";
import { needsOf } from "../../resolver/needs.ts";
import type { Need, Resolution } from "../../resolver/resolution.ts";
import { resolve } from "../../resolver/resolve.ts";
import { EXIT } from "../../system/exit-code.ts";
import { print, printJson, warn, wrap } from "../../system/output.ts";
import { withOwnPasses } from "../../verify/passes.ts";
import { activeCatalogue } from "../active-catalogue.ts";
import { evidenceText } from "../evidence-text.ts";
import { oneOf, type SharedFlags, withFlags } from "../flags.ts";
import { hasPolicy, policyFileFromFlags } from "../policy-file.ts";
import { resolutionText, shortName } from "../resolution-text.ts";
import { targetsFromFlags } from "../targets.ts";

interface Flags extends SharedFlags {
  kind?: KindId;
  os?: System;
  strict?: true;
}

async function loadPolicyIfPresent(flags: Flags): Promise<Policy | undefined> {
  if (!hasPolicy(flags)) return undefined;
  // Loaded on demand: the Markdown and YAML parsers take as long to load as Node takes to start.
  const { loadPolicy } = await import("../../policy/load.ts");
  const { policy, file } = loadPolicy(policyFileFromFlags(flags));
  for (const text of unreadTableWarnings(policy, relative(".", file)))
    warn(...wrap(text, "warning: "));
  return policy;
}

function needsFor(policy: Policy | undefined, kind: KindId | undefined): Need[] | undefined {
  const needs = policy && needsOf(policy);
  if (!kind) return needs;
  const ofKind = needs?.filter((need) => need.kind === kind) ?? [];
  return ofKind.length > 0 ? ofKind : [{ kind }];
}

function withFilledConfigs(resolution: Resolution, policy: Policy | undefined): Resolution {
  const platform = PLATFORMS[resolution.platform];
  const rules = new Map(policy?.rules.map((rule) => [rule.id, rule]));
  const choices = resolution.choices.map((choice) => {
    const rule = rules.get(choice.rule ?? "") ?? exampleRule(choice.kind);
    return {
      ...choice,
      enforcer: rule.enforcer,
      config: previewConfig(platform, choice.config, resolution.scope, rule, resolution.os),
    };
  });
  return { ...resolution, choices };
}

/** Why the other recipes lost, and the config of the one that won. */
function oneKindText({ platform, scope, os, choices }: Resolution): string[] {
  const sections = choices
    .filter((choice) => choice.recipe)
    .map(({ rejected, config }) => [
      ...(rejected.length > 0 ? ["", "Not chosen:"] : []),
      ...rejected.flatMap(({ recipe, reason }) => wrap(reason, `  ${shortName(recipe)}: `)),
      ...configText(PLATFORMS[platform], scope, config, os),
    ]);
  return [...new Set(sections.map((lines) => lines.join("\n")))];
}

async function run(flags: Flags): Promise<void> {
  const policy = await loadPolicyIfPresent(flags);
  const { catalogue, source, notices } = await activeCatalogue();
  const needs = needsFor(policy, flags.kind);
  const { os = toSystem(process.platform) } = flags;
  const resolutions = targetsFromFlags(flags).map((target) =>
    withOwnPasses(resolve(catalogue, { ...target, os }, needs)),
  );
  const targets =
    flags.json || flags.kind
      ? resolutions.map((each) => withFilledConfigs(each, policy))
      : resolutions;

  const wholePolicy = flags.kind ? undefined : policy;
  for (const notice of notices) warn(...wrap(notice));
  if (flags.json) {
    const counted = targets.map((target) => ({
      ...target,
      counts: wholePolicy && countServedRules(wholePolicy.rules, target.choices),
    }));
    printJson({ source, targets: counted });
  } else {
    for (const target of targets) {
      print(...resolutionText(target, wholePolicy), ...(flags.kind ? oneKindText(target) : []), "");
    }
    const platforms = targets.map(({ platform }) => platform);
    print(...wrap(`From the ${source}. ${evidenceText(catalogue, platforms, os)}`));
    print(
      policy
        ? "Next: `abp-recipes install` puts this in force."
        : "Next: `abp-recipes init` writes a first policy.",
    );
  }

  const choices = targets.flatMap((target) => target.choices);
  // With no policy and no --kind, every kind is listed, so fail only if none of them has a recipe.
  const unmet = needs
    ? choices.some(({ recipe }) => !recipe)
    : choices.every(({ recipe }) => !recipe);
  const untested = flags.strict && choices.some(({ evidence }) => evidence === "untested");
  if (unmet || untested) process.exitCode = EXIT.finding;
}

export function define(command: Command): void {
  withFlags(command, "versions", "policy", "scope", "allow", "json")
    .option("--kind <kind>", "one rule kind, with its config", oneOf("kind", KIND_IDS))
    .option("--os <system>", "linux, macos or windows (this machine's)", oneOf("system", SYSTEMS))
    .option("--strict", "exit 1 on an untested answer too")
    .action(run);
}
