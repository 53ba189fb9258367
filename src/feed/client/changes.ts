import { isDeepStrictEqual } from "node:util";
import type { InstalledChoice } from "../../install/plan.ts";
import type { Catalogue } from "../../model/catalogue-schema.ts";
import { BARRIERS } from "../../model/vocabulary.ts";
import type { Need, Target } from "../../resolver/resolution.ts";
import { resolve } from "../../resolver/resolve.ts";

type Answer = Pick<InstalledChoice, "recipe" | "barrier" | "evidence" | "gaps">;

/** One rule whose answer is no longer what was installed or, failing that, what was resolved. */
export interface RuleChange {
  platform: string;
  version: string;
  kind: string;
  rule?: string;
  from: Answer;
  to: Answer;
  /** The same recipe would write something else. */
  configChanged: boolean;
  /** No recipe, a lower barrier or a new gap. */
  weaker: boolean;
}

/** A target, with what is installed on it. */
export interface Watched {
  target: Target;
  installed: InstalledChoice[];
}

function answerOf({ recipe, barrier, evidence, gaps }: Answer): Answer {
  return { recipe, barrier, evidence, gaps };
}

function isWeaker(from: Answer, to: Answer): boolean {
  const rank = ({ barrier }: Answer): number => (BARRIERS as readonly string[]).indexOf(barrier);
  if (!from.recipe) return false;
  return !to.recipe || rank(to) < rank(from) || to.gaps.some((gap) => !from.gaps.includes(gap));
}

/** What `install` would do differently on a target, now that `after` answers. */
export function changesOn(
  { target, installed }: Watched,
  needs: Need[] | undefined,
  { before, after }: { before: Catalogue; after: Catalogue },
): RuleChange[] {
  const earlier = resolve(before, target, needs).choices;
  const { platform, version, choices } = resolve(after, target, needs);
  return choices.flatMap((choice) => {
    const { kind, rule } = choice;
    const isSameRule = (it: InstalledChoice): boolean => it.kind === kind && it.rule === rule;
    const resolved = earlier.find(isSameRule);
    const from = answerOf(installed.find(isSameRule) ?? resolved ?? choice);
    const to = answerOf(choice);
    const configChanged =
      resolved?.recipe === choice.recipe && !isDeepStrictEqual(resolved.config, choice.config);
    if (!configChanged && isDeepStrictEqual(from, to)) return [];
    return [{ platform, version, kind, rule, from, to, configChanged, weaker: isWeaker(from, to) }];
  });
}
