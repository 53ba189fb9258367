import { isDeepStrictEqual } from "node:util";
import type { InstalledChoice } from "../../install/plan.ts";
import type { Catalogue } from "../../model/catalogue-schema.ts";
import { BARRIERS } from "../../model/vocabulary.ts";
import type { Need, Target } from "../../resolver/resolution.ts";
import { resolve } from "../../resolver/resolve.ts";

type ChoiceSummary = Pick<InstalledChoice, "recipe" | "barrier" | "evidence" | "gaps">;

/** A rule whose choice differs from the installed one or, if none is installed, the earlier one. */
export interface RuleChange {
  platform: string;
  version: string;
  kind: string;
  rule?: string;
  from: ChoiceSummary;
  to: ChoiceSummary;
  /** The recipe is the same, but its config differs. */
  configChanged: boolean;
  /** No recipe, a lower barrier or a new gap. */
  weaker: boolean;
}

/** A target, with what is installed on it. */
export interface WatchedTarget {
  target: Target;
  installed: InstalledChoice[];
}

function summariseChoice({ recipe, barrier, evidence, gaps }: ChoiceSummary): ChoiceSummary {
  return { recipe, barrier, evidence, gaps };
}

function isWeaker(from: ChoiceSummary, to: ChoiceSummary): boolean {
  const rank = ({ barrier }: ChoiceSummary): number =>
    (BARRIERS as readonly string[]).indexOf(barrier);
  if (!from.recipe) return false;
  return !to.recipe || rank(to) < rank(from) || to.gaps.some((gap) => !from.gaps.includes(gap));
}

/** What `install` would do differently on a target with the catalogue `after`. */
export function findRuleChanges(
  { target, installed }: WatchedTarget,
  needs: Need[] | undefined,
  { before, after }: { before: Catalogue; after: Catalogue },
): RuleChange[] {
  const earlier = resolve(before, target, needs).choices;
  const { platform, version, choices } = resolve(after, target, needs);
  return choices.flatMap((choice) => {
    const { kind, rule } = choice;
    const isSameRule = (it: InstalledChoice): boolean => it.kind === kind && it.rule === rule;
    const resolved = earlier.find(isSameRule);
    const from = summariseChoice(installed.find(isSameRule) ?? resolved ?? choice);
    const to = summariseChoice(choice);
    const configChanged =
      resolved?.recipe === choice.recipe && !isDeepStrictEqual(resolved.config, choice.config);
    if (!configChanged && isDeepStrictEqual(from, to)) return [];
    return [{ platform, version, kind, rule, from, to, configChanged, weaker: isWeaker(from, to) }];
  });
}
