import { EXAMS } from "../../kinds/exams.ts";
import type { KindId } from "../../model/ids.ts";
import type { Check } from "../../model/trial.ts";
import type { Scope } from "../../model/vocabulary.ts";
import { computeFingerprint } from "../fingerprint/fingerprint.ts";
import type { RecipeSource } from "./recipe-files.ts";

/** One check to run for a recipe, in one scope and for one kind. */
export interface ExamItem {
  key: string;
  recipe: RecipeSource;
  scope: Scope;
  kind: KindId;
  check: Check;
  /** A result with another fingerprint was made for something else, and counts as absent. */
  fingerprint: string;
}

/** For a shared check, the variant from the first of the recipe's kinds that has it. */
function resolveSharedCheck(recipe: RecipeSource, check: Check): Check {
  if (!check.shared) return check;
  const all = recipe.kinds.flatMap((kind) => EXAMS[kind].checks);
  return all.find((each) => each.shared && each.id === check.id) ?? check;
}

/** The name of a result in an evidence file. */
export function resultKey(recipe: string, scope: Scope, kind: KindId, check: string): string {
  return [recipe, scope, kind, check].join(" ");
}

/** Every check that applies to a recipe, in each of its scopes and for each of its kinds. */
export function examItems(recipe: RecipeSource): ExamItem[] {
  return recipe.scopes.flatMap((scope) =>
    recipe.kinds.flatMap((kind) =>
      EXAMS[kind].checks
        .filter(({ only }) => !(only && recipe.cannot.includes(only)))
        .map((own) => {
          const check = resolveSharedCheck(recipe, own);
          const key = resultKey(recipe.id, scope, kind, check.id);
          return {
            key,
            recipe,
            scope,
            kind,
            check,
            fingerprint: computeFingerprint(recipe, scope, check),
          };
        }),
    ),
  );
}
