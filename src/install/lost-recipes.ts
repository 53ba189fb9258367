import { join } from "node:path";
import * as z from "zod";
import type { Lock } from "../model/lock-schema.ts";
import type { Rule } from "../model/policy.ts";
import type { Choice, Resolution } from "../resolver/resolution.ts";
import { tryReadJson } from "../system/json-file.ts";

const ruleSchema = z.object({
  id: z.string(),
  kind: z.string(),
  text: z.string(),
  params: z.unknown(),
});
export type InstalledRule = z.infer<typeof ruleSchema>;

const compiledSchema = z.object({ policy: z.object({ rules: z.array(ruleSchema) }) });

/** A rule that has a recipe installed, and that the next install would leave with none. */
export interface LostRecipe {
  resolution: Resolution;
  choice: Choice;
  former: string;
}

/** The rules that an install was made from. Empty if its `rules.json` is damaged. */
export function readFormerRules(installFolder: string): InstalledRule[] {
  const compiled = compiledSchema.safeParse(tryReadJson(join(installFolder, "rules.json")));
  return compiled.data?.policy.rules ?? [];
}

/** The id that a rule had in the install. A rule's id is its position, which an edit may have moved. */
function findFormerId(rule: Rule, rules: Rule[], formerRules: InstalledRule[]): string | undefined {
  const ofKind = formerRules.filter(({ kind }) => kind === rule.kind);
  const same =
    ofKind.find(({ text }) => text === rule.text) ??
    ofKind.find(({ params }) => JSON.stringify(params) === JSON.stringify(rule.params));
  if (same) return same.id;
  const inItsPlace = formerRules.find(({ id }) => id === rule.id);
  return rules.some(({ text }) => text === inItsPlace?.text) ? undefined : rule.id;
}

/** The rules that would lose their recipe. The policy is kept in view as a whole, so that is one loss. */
export function findLostRecipes(
  resolutions: Resolution[],
  rules: Rule[],
  installed: { lock: Lock; rules: InstalledRule[] },
): LostRecipe[] {
  return resolutions.flatMap((resolution) => {
    const { platform, choices } = resolution;
    const recorded = installed.lock.targets.find((old) => old.platform === platform)?.choices ?? [];
    const inView = choices.filter(({ kind }) => kind === "keep-in-view");
    const unmet = [
      ...(inView.some(({ recipe }) => recipe) ? [] : inView.slice(0, 1)),
      ...choices.filter((choice) => !choice.recipe && !inView.includes(choice)),
    ];
    return unmet.flatMap((choice) => {
      const rule = rules.find(({ id }) => id === choice.rule);
      const formerId = rule && findFormerId(rule, rules, installed.rules);
      const former = recorded.find(
        (old) =>
          old.recipe &&
          old.kind === choice.kind &&
          (inView.includes(choice) || old.rule === formerId),
      )?.recipe;
      return former ? [{ resolution, choice, former }] : [];
    });
  });
}
