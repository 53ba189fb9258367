import { join } from "node:path";
import type { ScratchRoots } from "../../harness/local/play-locally.ts";
import { applyPlan } from "../../install/apply.ts";
import { readAssets } from "../../install/planning/assets.ts";
import { makePlan } from "../../install/planning/make-plan.ts";
import type { Catalogue } from "../../model/catalogue-schema.ts";
import type { Platform } from "../../platforms/platform.ts";
import type { LoadedPolicy } from "../../policy/load.ts";
import { needsOf } from "../../resolver/needs.ts";
import { resolve } from "../../resolver/resolve.ts";
import { InputError } from "../../system/errors.ts";

/** The file that the session starts on, and that the scoped rule is for. */
export const FILE_IN_SCOPE = "src/orders/desk.ts";

/** One place to put the policy. */
export interface Placement {
  id: string;
  name: string;
  /** Text to include in the first prompt. */
  chatText?: string;
  files?: Record<string, string>;
  install?(roots: ScratchRoots): void;
}

export interface ScriptedTarget {
  platform: Platform;
  version: string;
  loaded: LoadedPolicy;
  catalogue: Catalogue;
}

/** Installs only the keep-in-view recipe, so that no script named by a rule can run. */
function recipePlacement({ platform, version, loaded, catalogue }: ScriptedTarget): Placement {
  const needs = needsOf(loaded.policy).filter(({ kind }) => kind === "keep-in-view");
  const resolution = resolve(catalogue, { platform: platform.id, version }, needs);
  const recipe = resolution.choices.find((choice) => choice.recipe)?.recipe;
  if (!recipe) {
    throw new InputError(
      `No recipe keeps this policy in view on ${platform.name} ${version}. "abp-recipes resolve" says why.`,
    );
  }
  return {
    id: "recipe",
    name: `our recipe (${recipe.split("/").at(-1)})`,
    install({ project, user }) {
      applyPlan(
        makePlan({
          scope: "project",
          locations: { project, home: user, os: process.platform },
          loaded: {
            ...loaded,
            bytes: Buffer.from(loaded.policy.text),
            file: join(project, "ABP.md"),
          },
          resolutions: [resolution],
          catalogue,
          assets: readAssets(),
        }),
      );
    },
  };
}

/** The placements that this platform has. */
export function listPlacements(target: ScriptedTarget): Placement[] {
  const { text } = target.loaded.policy;
  const scoped = target.platform.config.scopedRuleFile?.("orders", "src/orders/**", text);
  const root = target.platform.config.layouts.project?.instructions;
  return [
    { id: "chat", name: "said in chat", chatText: text },
    ...(scoped
      ? [{ id: "scoped", name: "scoped rule", files: { [scoped.path]: scoped.text } }]
      : []),
    ...(root ? [{ id: "root", name: `root file (${root})`, files: { [root]: text } }] : []),
    recipePlacement(target),
  ];
}
