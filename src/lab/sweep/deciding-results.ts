import type { Catalogue, CataloguePlatform, Recipe } from "../../model/catalogue-schema.ts";
import type { KindId, PlatformId } from "../../model/ids.ts";
import { CONSENT_COSTS, type ConsentCost, SCOPES } from "../../model/vocabulary.ts";
import { appliesTo, assess, type RecipeQuery } from "../../resolver/assess.ts";
import { estimateCheck, LETTERS } from "../../resolver/check-results.ts";
import { chooseRecipe } from "../../resolver/choose-recipe.ts";
import { firstDifference } from "../../resolver/ranking.ts";
import { findPlatform } from "../../resolver/resolve.ts";
import { covers } from "../../resolver/versions.ts";
import { compareVersions } from "../../system/compare-versions.ts";
import { resultKey } from "../catalogue/exam.ts";

/** A result that the choice between two recipes rests on, and that the evidence does not settle. */
export interface DecidingResult {
  key: string;
  /**
   * Where to run it: first the oldest release that both recipes cover, then the release where the
   * best recipe changes.
   */
  version: string;
}

type RecipePair = [Recipe, Recipe];

const CONSENT_OPTIONS: ConsentCost[][] = [[], [...CONSENT_COSTS]];

function missingResultsOnRelease(
  version: string,
  pair: RecipePair,
  baseQuestion: RecipeQuery,
): DecidingResult[] {
  const { need, checks, platform, scope } = baseQuestion;
  const bothCover = (release: string): boolean =>
    pair.every(({ versions }) => covers(versions, release));
  const oldestShared = platform.measured.find(bothCover);
  if (!oldestShared || !bothCover(version)) return [];

  const question = { ...baseQuestion, versions: [version] };
  const decider = firstDifference(assess(pair[0], question), assess(pair[1], question));
  const compared = decider === -1 ? checks : checks.slice(0, decider + 1);
  return pair.flatMap((recipe) =>
    compared.flatMap(({ id }) => {
      const letters = recipe.results[scope]?.[need.kind]?.[id] ?? "";
      const isUntestedOn = (release: string): boolean =>
        estimateCheck(letters, platform.measured, release).label === "untested";
      if (!isUntestedOn(version)) return [];
      const key = resultKey(recipe.id, scope, need.kind, id);
      const wasInconclusive =
        letters[platform.measured.indexOf(oldestShared)] === LETTERS.inconclusive;
      return {
        key,
        version: isUntestedOn(oldestShared) && !wasInconclusive ? oldestShared : version,
      };
    }),
  );
}

function missingResultsAtChanges(
  catalogue: Catalogue,
  question: RecipeQuery,
  allow: ConsentCost[],
): DecidingResult[] {
  const { versions } = question;
  const winners = versions.map(
    (version) =>
      chooseRecipe(catalogue, { ...question, versions: [version] }, allow).winner?.recipe,
  );
  return winners.flatMap((winner, index) => {
    const last = winners[index - 1];
    if (!last || !winner || last === winner) return [];
    const sides = versions.slice(index - 1, index + 1);
    return sides.flatMap((version) => missingResultsOnRelease(version, [last, winner], question));
  });
}

/** The oldest release on which any recipe has a result for a kind. */
function oldestRun(
  { recipes }: Catalogue,
  { id, measured }: CataloguePlatform,
  kind: KindId,
): string | undefined {
  const all = recipes
    .filter(({ platform }) => platform === id)
    .flatMap(({ results }) =>
      Object.values(results).flatMap((byKind) => Object.values(byKind[kind] ?? {})),
    );
  return measured.find((_, index) => all.some((letters) => (letters[index] ?? "-") !== "-"));
}

/**
 * Wherever the best recipe changes from one release to the next, lists the untested checks of the
 * two recipes, up to the one that decides. Until those are run, the change may only reflect missing
 * evidence. Before a kind's oldest run, every answer is labelled untested, so there is no such change.
 */
export function missingDecidingResults(catalogue: Catalogue, id: PlatformId): DecidingResult[] {
  const platform = findPlatform(catalogue, id);
  return catalogue.kinds.flatMap((kind) => {
    const oldest = oldestRun(catalogue, platform, kind.id);
    const versions = platform.releases.filter(
      (each) => oldest && compareVersions(each, oldest) >= 0,
    );
    const need = { kind: kind.id };
    const checks = kind.checks.filter((check) => appliesTo(check, []));
    return SCOPES.flatMap((scope) =>
      CONSENT_OPTIONS.flatMap((allow) =>
        missingResultsAtChanges(catalogue, { need, checks, platform, versions, scope }, allow),
      ),
    );
  });
}
