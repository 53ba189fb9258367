import { configText } from "../../src/install/planning/config-text.ts";
import { exampleRule, previewConfig } from "../../src/install/planning/render.ts";
import type { Recipe } from "../../src/model/catalogue-schema.ts";
import type { KindId } from "../../src/model/ids.ts";
import { CONSENT_COSTS, type Scope } from "../../src/model/vocabulary.ts";
import { PLATFORMS } from "../../src/platforms/platforms.ts";
import { policyText } from "../../src/policy/init/write-policy.ts";

export interface ConfigFile {
  path: string;
  text: string;
}

/** The files that a recipe writes for its kind's example, as `abp-recipes show` prints them. */
export function configFiles(recipe: Recipe, scope: Scope, kind: KindId): ConfigFile[] {
  const platform = PLATFORMS[recipe.platform];
  const config = previewConfig(platform, recipe.config, scope, exampleRule(kind));
  // Each file comes as a blank line, "path:" and its text.
  return configText(platform, scope, config).flatMap((line, index, lines) =>
    index % 3 === 1 ? [{ path: line.slice(0, -1), text: lines[index + 1] ?? "" }] : [],
  );
}

/** What a pasted config would still lack. */
export function missingWhenPasted({ config }: Recipe): "runtime" | "policy-text" | undefined {
  const text = JSON.stringify(config);
  if (/\{\{(hook|installFolder|modEntry|modGate)\}\}/.test(text)) return "runtime";
  return text.includes("{{policyText}}") ? "policy-text" : undefined;
}

/** The kind's example as a rule of `ABP.md`, pinned to `recipe` if one is given. */
export function ruleSnippet(kind: KindId, recipe?: Recipe): string {
  const policy = policyText([exampleRule(kind)]);
  const rule = policy.slice(policy.indexOf("\n1. ")).trim();
  return recipe ? `${rule}\n   - recipe: ${recipe.id}` : rule;
}

export function installCommand({ costs }: Recipe, scope: Scope): string {
  const consents = CONSENT_COSTS.filter((cost) => costs.includes(cost));
  return [
    "abp-recipes install",
    ...(scope === "project" ? [] : [`--scope ${scope}`]),
    ...(consents.length > 0 ? [`--allow ${consents.join(",")}`] : []),
  ].join(" ");
}
