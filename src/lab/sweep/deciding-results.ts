import type { Catalogue, Recipe } from "../../model/catalogue-schema.ts";
import type { PlatformId } from "../../model/ids.ts";
import { CONSENT_COSTS, type ConsentCost, SCOPES } from "../../model/vocabulary.ts";
import { appliesTo, assess, type Question } from "../../resolver/assess.ts";
import { chooseRecipe } from "../../resolver/choose-recipe.ts";
import { firstDifference } from "../../resolver/ranking.ts";
import { platformIn } from "../../resolver/resolve.ts";
import { estimateCheck, LETTERS } from "../../resolver/strip.ts";
import { covers } from "../../resolver/versions.ts";
import { compareVersions } from "../../system/compare-versions.ts";
import { resultKey } from "../catalogue/exam.ts";

/** A result that the choice between two recipes rests on, and that the evidence does not settle. */
export interface DecidingResult {
  key: string;
  /** Where to run it: the oldest release that both recipes cover, then the release in doubt. */
  version: string;
}

type Rivals = [Recipe, Recipe];

const CONSENTS: ConsentCost[][] = [[], [...CONSENT_COSTS]];

function doubtsOn(version: string, rivals: Rivals, asked: Question): DecidingResult[] {
  const { need, checks, platform, scope } = asked;
  const bothCover = (release: string): boolean =>
    rivals.every(({ versions }) => covers(versions, release));
  const since = platform.measured.find(bothCover);
  if (!since || !bothCover(version)) return [];

  const question = { ...asked, versions: [version] };
  const decider = firstDifference(assess(rivals[0], question), assess(rivals[1], question));
  const compared = decider === -1 ? checks : checks.slice(0, decider + 1);
  return rivals.flatMap((recipe) =>
    compared.flatMap(({ id }) => {
      const strip = recipe.results[scope]?.[need.kind]?.[id] ?? "";
      const isOpenOn = (release: string): boolean =>
        estimateCheck(strip, platform.measured, release).label === "untested";
      if (!isOpenOn(version)) return [];
      const key = resultKey(recipe.id, scope, need.kind, id);
      const provedNothing = strip[platform.measured.indexOf(since)] === LETTERS.inconclusive;
      return { key, version: isOpenOn(since) && !provedNothing ? since : version };
    }),
  );
}

function doubtsIn(
  catalogue: Catalogue,
  question: Question,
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
    return sides.flatMap((version) => doubtsOn(version, [last, winner], question));
  });
}

/**
 * Wherever the best recipe changes from one release to the next, the unsettled checks of the two
 * recipes, up to the one that decides. Until those are run, the change may be only a hole in the evidence.
 */
export function missingDecidingResults(catalogue: Catalogue, id: PlatformId): DecidingResult[] {
  const platform = platformIn(catalogue, id);
  const [oldest] = platform.measured;
  const versions = platform.releases.filter((each) => oldest && compareVersions(each, oldest) >= 0);
  return catalogue.kinds.flatMap((kind) => {
    const need = { kind: kind.id };
    const checks = kind.checks.filter((check) => appliesTo(check, []));
    return SCOPES.flatMap((scope) =>
      CONSENTS.flatMap((allow) =>
        doubtsIn(catalogue, { need, checks, platform, versions, scope }, allow),
      ),
    );
  });
}
