import { join } from "node:path";
import { findLostRecipes, type LostRecipe, readFormerRules } from "../install/lost-recipes.ts";
import type { Rule } from "../model/policy.ts";
import { PLATFORMS } from "../platforms/platforms.ts";
import { EXIT } from "../system/exit-code.ts";
import { warn, wrap } from "../system/output.ts";
import { pluralize } from "../system/pluralize.ts";
import type { WritingFlags } from "./consent.ts";
import type { PreparedInstall } from "./prepare-install.ts";
import { shortName } from "./resolution-text.ts";
import { askQuestion, hasTerminal } from "./terminal.ts";

function lossText({ resolution, choice, former }: LostRecipe, rules: Rule[]): string {
  const isInView = choice.kind === "keep-in-view";
  const affected = rules.filter(({ id, kind }) =>
    isInView ? kind === choice.kind : id === choice.rule,
  );
  const loss = isInView
    ? "The policy would no longer be kept in view"
    : `Rule ${choice.rule} would no longer be enforced`;
  const where = `${PLATFORMS[resolution.platform].name} ${resolution.version}`;
  const reason = choice.rejected.find(({ recipe }) => recipe === former)?.reason;
  const pinned = affected.find(({ recipe }) => recipe);
  const remedy = pinned
    ? `Delete the "recipe:" line of rule ${pinned.id}, and it gets the best recipe there is.`
    : "`abp-recipes resolve` says why no other recipe works.";
  return `${loss} on ${where}. Its recipe ${shortName(former)} would be removed, as ${reason ?? "the catalogue no longer has it"}. ${remedy}`;
}

/** One warning for each rule that has a recipe now, and that this install would leave with none. */
export function lostRecipeWarnings(
  { lock, resolutions, loaded, plan }: PreparedInstall,
  under = "",
): string[] {
  if (!lock) return [];
  const { rules } = loaded.policy;
  const installed = { lock, rules: readFormerRules(join(under, plan.installFolder)) };
  return findLostRecipes(resolutions, rules, installed).map((lost) => lossText(lost, rules));
}

/** Whether the user agrees to lose these rules, which `--yes` does not say. If not, prints why. */
export async function agreesToLose(count: number, flags: WritingFlags): Promise<boolean> {
  if (count === 0 || flags.dropUnmet || flags.dryRun) return true;
  const rules = pluralize(count, "working rule");
  if (flags.yes || flags.json || !hasTerminal()) {
    const text = `Nothing was changed, as this would switch off ${rules}. If you mean that, add --drop-unmet.`;
    warn(...wrap(text));
    process.exitCode = EXIT.badInput;
    return false;
  }
  const answer = await askQuestion(`Switch off ${rules}? [y/N] `);
  if (/^y(es)?$/.test(answer ?? "")) return true;
  warn("Nothing was changed.");
  process.exitCode = EXIT.finding;
  return false;
}
