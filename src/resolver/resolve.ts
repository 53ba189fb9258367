import type { Catalogue, CataloguePlatform } from "../model/catalogue-schema.ts";
import { SYSTEMS, type System } from "../model/systems.ts";
import type { ConsentCost } from "../model/vocabulary.ts";
import { InputError, unknownName } from "../system/errors.ts";
import {
  type Assessment,
  appliesTo,
  assess,
  checksInState,
  listHeldOn,
  type RecipeQuery,
} from "./assess.ts";
import { chooseRecipe } from "./choose-recipe.ts";
import { advisoriesFor } from "./eligibility.ts";
import { withNewestRecipe } from "./fallback.ts";
import type { Choice, Need, Resolution, TargetOnSystem } from "./resolution.ts";
import { findLimit } from "./systems.ts";
import { findUpgrade } from "./upgrade.ts";
import { selectVersions } from "./versions.ts";

/** A platform's entry in the catalogue. */
export function findPlatform(catalogue: Catalogue, id: string): CataloguePlatform {
  const platform = catalogue.platforms.find((each) => each.id === id);
  if (platform) return platform;
  const known = catalogue.platforms.map((each) => each.id);
  throw new InputError(unknownName("platform", id, known));
}

function describeLimit(
  winner: Assessment,
  question: RecipeQuery,
  os: System,
): Pick<Choice, "limit" | "limitGaps"> {
  const limit = findLimit(question.platform, os, winner.recipe);
  if (!limit) return {};
  const measuredGaps = checksInState("failed", question, assess(winner.recipe, question));
  const gaps = checksInState("failed", question, winner).filter((id) => !measuredGaps.includes(id));
  return { limit: limit.reason, limitGaps: gaps };
}

function chooseCommon(catalogue: Catalogue, question: RecipeQuery, allow: ConsentCost[]): Choice {
  const { winner, rejected } = chooseRecipe(catalogue, question, allow);
  const { os = "linux" } = question;
  return {
    kind: question.need.kind,
    recipe: winner?.recipe.id ?? null,
    versions: winner?.recipe.versions ?? null,
    barrier: winner?.barrier ?? "none",
    evidence: winner?.label ?? "untested",
    ...(winner &&
      os !== "linux" && {
        heldOn: listHeldOn(winner.recipe, question),
        ...describeLimit(winner, question, os),
      }),
    holds: checksInState("held", question, winner),
    gaps: checksInState("failed", question, winner),
    unmeasured: checksInState("unmeasured", question, winner),
    costs: winner?.recipe.costs ?? [],
    config: winner?.recipe.config ?? {},
    rejected,
    upgrade: findUpgrade(catalogue, question, allow, winner),
    advisories: winner ? advisoriesFor(winner.recipe, question.versions, catalogue.advisories) : [],
  };
}

function choose(catalogue: Catalogue, question: RecipeQuery, allow: ConsentCost[]): Choice {
  const common = chooseCommon(catalogue, question, allow);
  const { versions, need } = question;
  if (versions.length === 1 || need.recipe) return common;
  return withNewestRecipe(catalogue, question, common, (recipe) =>
    chooseCommon(
      catalogue,
      { ...question, versions: versions.slice(-1), need: { ...need, recipe } },
      allow,
    ),
  );
}

/** A rule that nothing enforces is still an expectation, if the policy stays in view. */
function withFallbackBarriers(choices: Choice[]): Choice[] {
  const inView = choices.some((choice) => choice.kind === "keep-in-view" && choice.recipe);
  return choices.map((choice) =>
    inView && !choice.recipe ? { ...choice, barrier: "expectation" } : choice,
  );
}

/** The best recipe for each need on a target; with no needs given, for each kind. */
export function resolve(catalogue: Catalogue, target: TargetOnSystem, needs?: Need[]): Resolution {
  const { scope = "project", allow = [], os = "linux" } = target;
  if (!SYSTEMS.includes(os)) throw new InputError(unknownName("system", os, SYSTEMS));
  const platform = findPlatform(catalogue, target.platform);
  const { label, versions } = selectVersions(target.version, platform);
  const kindIds = catalogue.kinds.map((kind) => kind.id);

  // Cached, because the rules of a large policy have few distinct needs.
  const answers = new Map<string, Choice>();
  const choices = (needs ?? kindIds.map((kind): Need => ({ kind }))).map(({ rule, ...need }) => {
    const kind = catalogue.kinds.find((each) => each.id === need.kind);
    if (!kind) throw new InputError(unknownName("kind", need.kind, kindIds));
    const checks = kind.checks.filter((check) => appliesTo(check, need.features ?? []));
    const key = JSON.stringify(need);
    const answer =
      answers.get(key) ?? choose(catalogue, { need, checks, platform, versions, scope, os }, allow);
    answers.set(key, answer);
    return rule === undefined ? answer : Object.assign({ kind: need.kind, rule }, answer);
  });
  return {
    platform: platform.id,
    version: label,
    scope,
    os,
    choices: withFallbackBarriers(choices),
  };
}
