import { configText } from "../../src/install/planning/config-text.ts";
import { exampleRule, previewConfig } from "../../src/install/planning/render.ts";
import type { Recipe } from "../../src/model/catalogue-schema.ts";
import type { KindId } from "../../src/model/ids.ts";
import { SYSTEMS, type System } from "../../src/model/systems.ts";
import type { Scope } from "../../src/model/vocabulary.ts";
import { PLATFORMS } from "../../src/platforms/platforms.ts";
import { policyText } from "../../src/policy/init/write-policy.ts";
import { needsOf } from "../../src/resolver/needs.ts";
import type { Need } from "../../src/resolver/resolution.ts";
import { groupIntoRuns } from "./runs.ts";

export interface ConfigFile {
  path: string;
  text: string;
  /** The range that the oldest selected release must be in, where releases read different files. */
  oldest?: string;
}

/** The files that a recipe writes for its kind's example, as `abp-recipes show` prints them. */
function configFiles(recipe: Recipe, scope: Scope, kind: KindId, os: System): ConfigFile[] {
  const platform = PLATFORMS[recipe.platform];
  const config = previewConfig(platform, recipe.config, scope, exampleRule(kind), os);
  // Each file comes as a blank line, "path:" and its text.
  const files = configText(platform, scope, config, os).flatMap((line, index, lines) =>
    index % 3 === 1 ? [{ path: line.slice(0, -1), text: lines[index + 1] ?? "" }] : [],
  );
  const { older, settings = "" } = platform.config.layouts[scope] ?? {};
  return files.flatMap(({ path, text }): ConfigFile[] =>
    older && path.endsWith(settings)
      ? [
          { path, text, oldest: `>=${older.than}` },
          { path: path.replace(settings, older.settings), text, oldest: `<${older.than}` },
        ]
      : [{ path, text }],
  );
}

/** Each distinct set of those files, with the systems that get it. */
export function configVariants(
  recipe: Recipe,
  scope: Scope,
  kind: KindId,
): { systems: System[]; files: ConfigFile[] }[] {
  const variants = SYSTEMS.map((os) => ({ os, files: configFiles(recipe, scope, kind, os) }));
  return groupIntoRuns(variants, ({ files }) => files).map(({ first, items }) => ({
    systems: items.map(({ os }) => os),
    files: first.files,
  }));
}

/** What a pasted config would still lack. */
export function missingWhenPasted({ config }: Recipe): "runtime" | "policy-text" | undefined {
  const text = JSON.stringify(config);
  if (/\{\{(hook|installFolder|modEntry|modGate)\}\}/.test(text)) return "runtime";
  return text.includes("{{policyText}}") ? "policy-text" : undefined;
}

/** The kind's example as a rule of `ABP.md`. */
export function ruleSnippet(kind: KindId): string {
  const policy = policyText([exampleRule(kind)]);
  return policy.slice(policy.indexOf("\n1. ")).trim();
}

export function exampleNeed(kind: KindId): Need {
  return needsOf({ style: "full", rules: [exampleRule(kind)] }).at(-1) ?? { kind };
}
