import type { CatalogueCheck, CataloguePlatform, Recipe } from "../model/catalogue-schema.ts";
import type { MeasuredSystem, System } from "../model/systems.ts";
import { type Barrier, compareBarriers, type Scope } from "../model/vocabulary.ts";
import { type CheckEstimate, type CheckState, estimateCheck, worseState } from "./check-results.ts";
import { LABELS, type Label, type Need } from "./resolution.ts";
import { type CheckRuns, estimateOnSystem, listRuns, SOURCES } from "./systems.ts";

/** One rule on one set of releases. */
export interface RecipeQuery {
  need: Need;
  /** The kind's checks that apply to the rule, in their order. */
  checks: CatalogueCheck[];
  platform: CataloguePlatform;
  versions: readonly string[];
  scope: Scope;
  /** Defaults to `linux`. */
  os?: System;
}

/** One recipe's results for one question. */
export interface Assessment {
  recipe: Recipe;
  /** One for each of the question's checks. */
  states: CheckState[];
  label: Label;
  barrier: Barrier;
}

/** Whether a check applies to a rule that uses these features. */
export function appliesTo(
  check: Pick<CatalogueCheck, "only" | "unless">,
  features: readonly string[],
): boolean {
  if (check.only && !features.includes(check.only)) return false;
  return !(check.unless && features.includes(check.unless));
}

/** The weaker of two labels. */
function weaker(a: Label, b: Label): Label {
  return LABELS.indexOf(a) <= LABELS.indexOf(b) ? a : b;
}

function worstEstimate(estimates: CheckEstimate[]): CheckEstimate {
  return estimates.reduce((a, b) => ({
    state: worseState(a.state, b.state),
    label: weaker(a.label, b.label),
  }));
}

/**
 * The evidence for a boundary: the tamper checks held on each release, or on both sides of it, on this
 * system. Undefined if there is none, since any other release could be the one that breaks it.
 */
function boundaryLabel(
  runsOf: (id: string) => CheckRuns[],
  question: RecipeQuery,
): Label | undefined {
  const { checks, versions, os = "linux" } = question;
  const estimates = checks
    .filter(({ tier }) => tier === "tamper")
    .flatMap(({ id }) => {
      const { results = "", measured = [] } = runsOf(id).find((each) => each.os === os) ?? {};
      return versions.map((version) => estimateCheck(results, measured, version));
    });
  const holds = ({ state, label }: CheckEstimate): boolean =>
    label !== "untested" && (state === "held" || state === "not-applicable");
  return estimates.length > 0 && estimates.every(holds)
    ? worstEstimate(estimates).label
    : undefined;
}

export function assess(recipe: Recipe, question: RecipeQuery): Assessment {
  const { need, checks, platform, versions, scope, os = "linux" } = question;
  const runsOf = (id: string): CheckRuns[] =>
    listRuns(platform, os, recipe, [scope, need.kind, id]);
  // Cached: most of a recipe's result strings are equal, and a range reads each at many releases.
  const cache = new Map<string, CheckEstimate>();
  const estimates = checks.map(({ id }) => {
    const runs = runsOf(id);
    const key = runs.map(({ results }) => results).join();
    const estimate =
      cache.get(key) ?? worstEstimate(versions.map((version) => estimateOnSystem(runs, version)));
    cache.set(key, estimate);
    return estimate;
  });
  const required = estimates.filter((_, index) => checks[index]?.tier === "required");

  let { barrier } = recipe;
  let label = required.length > 0 ? worstEstimate(required).label : "untested";
  if (barrier === "boundary") {
    const ofBoundary = boundaryLabel(runsOf, question);
    if (ofBoundary) label = weaker(label, ofBoundary);
    else barrier = "setting";
  }
  if (need.features?.includes("observe") && compareBarriers(barrier, "expectation") > 0) {
    barrier = "expectation";
  }
  return {
    recipe,
    states: estimates.map((estimate) => estimate.state),
    label,
    barrier,
  };
}

/** The systems on which the recipe's required checks held, on these releases or on both sides of them. */
export function listHeldOn(recipe: Recipe, question: RecipeQuery): MeasuredSystem[] {
  const { need, checks, platform, versions, scope, os = "linux" } = question;
  const runs = checks
    .filter(({ tier }) => tier === "required")
    .flatMap(({ id }) => listRuns(platform, os, recipe, [scope, need.kind, id]));
  const held = ({ results, measured }: CheckRuns): boolean =>
    versions
      .map((version) => estimateCheck(results, measured, version))
      .every(({ state, label }) => state === "held" && label !== "untested");
  return SOURCES[os].filter((source) => runs.filter((each) => each.os === source).every(held));
}

/** The ids of the checks that are in `state`. */
export function checksInState(
  state: CheckState,
  question: RecipeQuery,
  assessment?: Assessment,
): string[] {
  return question.checks
    .filter((_, index) => assessment?.states[index] === state)
    .map((check) => check.id);
}
