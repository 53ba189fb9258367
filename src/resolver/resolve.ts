import type { Catalogue, CataloguePlatform } from "../catalogue/catalogue-schema.ts";
import { InputError, unknownName } from "../errors.ts";
import { type ConsentCost, compareBarriers } from "../vocabulary.ts";
import { type Assessment, appliesTo, assess, type Question } from "./assess.ts";
import { advisoriesFor, whyNotEnough, whyUnfit } from "./eligibility.ts";
import { betterFirst, firstDifference, whyItLost } from "./ranking.ts";
import type { Choice, Need, Rejection, Resolution, Target, Upgrade } from "./resolution.ts";
import type { Standing } from "./strip.ts";
import { compareVersions, selectVersions } from "./versions.ts";

/** A platform's entry in the catalogue. */
export function platformIn(catalogue: Catalogue, id: string): CataloguePlatform {
  const platform = catalogue.platforms.find((each) => each.id === id);
  if (platform) return platform;
  const known = catalogue.platforms.map((each) => each.id);
  throw new InputError(unknownName("platform", id, known));
}

interface Contest {
  winner: Assessment | undefined;
  rejected: Rejection[];
}

function contest(catalogue: Catalogue, question: Question, allow: ConsentCost[]): Contest {
  const rejected: Rejection[] = [];
  const fit: Assessment[] = [];
  for (const recipe of catalogue.recipes) {
    if (recipe.platform !== question.platform.id) continue;
    if (!recipe.kinds.includes(question.need.kind)) continue;
    let reason = whyUnfit(recipe, question, allow, catalogue.advisories);
    if (!reason) {
      const assessment = assess(recipe, question);
      reason = whyNotEnough(assessment, question);
      if (!reason) fit.push(assessment);
    }
    if (reason) rejected.push({ recipe: recipe.id, reason });
  }
  const [winner, ...losers] = fit.sort(betterFirst);
  const beaten = losers.map((loser) => ({
    recipe: loser.recipe.id,
    reason: whyItLost(loser, winner ?? loser, question.checks),
  }));
  rejected.sort((a, b) => (a.recipe < b.recipe ? -1 : 1));
  return { winner, rejected: [...beaten, ...rejected] };
}

function checksWith(standing: Standing, question: Question, assessment?: Assessment): string[] {
  return question.checks
    .filter((_, index) => assessment?.standings[index] === standing)
    .map((check) => check.id);
}

function improves(later: Assessment, now: Assessment | undefined): boolean {
  if (!now) return true;
  const index = firstDifference(later, now);
  if (index === -1) return compareBarriers(later.barrier, now.barrier) > 0;
  return later.standings[index] === "held" && now.standings[index] === "failed";
}

/** The first later release on which the lab saw something better. For a fleet, its new floor. */
function findUpgrade(
  catalogue: Catalogue,
  question: Question,
  allow: ConsentCost[],
  now: Assessment | undefined,
): Upgrade | null {
  const oldest = question.versions[0] ?? "0.0.0";
  for (const version of question.platform.measured) {
    if (compareVersions(version, oldest) <= 0) continue;
    const { winner } = contest(catalogue, { ...question, versions: [version] }, allow);
    if (winner?.label !== "tested" || !improves(winner, now)) continue;
    const held = checksWith("held", question, winner);
    const closes = checksWith("failed", question, now).filter((id) => held.includes(id));
    return { version, recipe: winner.recipe.id, closes };
  }
  return null;
}

function choose(catalogue: Catalogue, question: Question, allow: ConsentCost[]): Choice {
  const { winner, rejected } = contest(catalogue, question, allow);
  return {
    kind: question.need.kind,
    recipe: winner?.recipe.id ?? null,
    versions: winner?.recipe.versions ?? null,
    barrier: winner?.barrier ?? "none",
    evidence: winner?.label ?? "untested",
    holds: checksWith("held", question, winner),
    gaps: checksWith("failed", question, winner),
    unmeasured: checksWith("unmeasured", question, winner),
    costs: winner?.recipe.costs ?? [],
    config: winner?.recipe.config ?? {},
    rejected,
    upgrade: findUpgrade(catalogue, question, allow, winner),
    advisories: winner ? advisoriesFor(winner.recipe, question.versions, catalogue.advisories) : [],
  };
}

/** A rule that nothing enforces is still an expectation, if the policy stays in view. */
function withRealBarriers(choices: Choice[]): Choice[] {
  const inView = choices.some((choice) => choice.kind === "keep-in-view" && choice.recipe);
  return choices.map((choice) =>
    inView && !choice.recipe ? { ...choice, barrier: "expectation" } : choice,
  );
}

/** The best recipe for each need on a target; with no needs given, for each kind. */
export function resolve(catalogue: Catalogue, target: Target, needs?: Need[]): Resolution {
  const { scope = "project", allow = [] } = target;
  const platform = platformIn(catalogue, target.platform);
  const { label, versions } = selectVersions(target.version, platform);
  const kindIds = catalogue.kinds.map((kind) => kind.id);

  // Fifty rules mostly ask the same few things.
  const answers = new Map<string, Choice>();
  const choices = (needs ?? kindIds.map((kind): Need => ({ kind }))).map(({ rule, ...need }) => {
    const kind = catalogue.kinds.find((each) => each.id === need.kind);
    if (!kind) throw new InputError(unknownName("kind", need.kind, kindIds));
    const checks = kind.checks.filter((check) => appliesTo(check, need.features ?? []));
    const key = JSON.stringify(need);
    const answer =
      answers.get(key) ?? choose(catalogue, { need, checks, platform, versions, scope }, allow);
    answers.set(key, answer);
    return rule === undefined ? answer : Object.assign({ kind: need.kind, rule }, answer);
  });
  return { platform: platform.id, version: label, scope, choices: withRealBarriers(choices) };
}
