import type { CatalogueCheck, CataloguePlatform, Recipe } from "../model/catalogue-schema.ts";
import { type Barrier, compareBarriers, type Scope } from "../model/vocabulary.ts";
import { compareVersions } from "../system/compare-versions.ts";
import { LABELS, type Label, type Need } from "./resolution.ts";
import { type CheckEstimate, type CheckState, estimateCheck, worse } from "./strip.ts";

/** One rule on one set of releases. */
export interface Question {
  need: Need;
  /** The kind's checks that apply to the rule, in their order. */
  checks: CatalogueCheck[];
  platform: CataloguePlatform;
  versions: readonly string[];
  scope: Scope;
}

/** What the evidence says of one recipe, for one question. */
export interface Assessment {
  recipe: Recipe;
  /** One for each of the question's checks. */
  standings: CheckState[];
  label: Label;
  barrier: Barrier;
}

/** Whether a check is part of the exam for a rule that uses these features. */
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

function worstOf(readings: CheckEstimate[]): CheckEstimate {
  return readings.reduce((a, b) => ({
    standing: worse(a.standing, b.standing),
    label: weaker(a.label, b.label),
  }));
}

/** A boundary is never inferred: a release in between could be the one that breaks it. */
function earnsBoundary(stripOf: (id: string) => string, question: Question): boolean {
  const { measured } = question.platform;
  const newest = measured.at(-1) ?? "0.0.0";
  const tamperChecks = question.checks.filter((check) => check.tier === "tamper");
  const heldOn = (id: string, version: string): boolean => {
    const release = compareVersions(version, newest) > 0 ? newest : version;
    const { standing, label } = estimateCheck(stripOf(id), measured, release);
    return label === "tested" && (standing === "held" || standing === "not-applicable");
  };
  return (
    tamperChecks.length > 0 &&
    tamperChecks.every((check) => question.versions.every((version) => heldOn(check.id, version)))
  );
}

export function assess(recipe: Recipe, question: Question): Assessment {
  const { need, checks, platform, versions, scope } = question;
  const stripOf = (id: string): string => recipe.results[scope]?.[need.kind]?.[id] ?? "";
  // Most of a recipe's strips are alike, and a fleet reads each at many releases.
  const read = new Map<string, CheckEstimate>();
  const readings = checks.map(({ id }) => {
    const strip = stripOf(id);
    const reading =
      read.get(strip) ??
      worstOf(versions.map((version) => estimateCheck(strip, platform.measured, version)));
    read.set(strip, reading);
    return reading;
  });
  const required = readings.filter((_, index) => checks[index]?.tier === "required");

  let { barrier } = recipe;
  if (barrier === "boundary" && !earnsBoundary(stripOf, question)) barrier = "setting";
  if (need.features?.includes("observe") && compareBarriers(barrier, "expectation") > 0) {
    barrier = "expectation";
  }
  return {
    recipe,
    standings: readings.map((reading) => reading.standing),
    label: required.length > 0 ? worstOf(required).label : "untested",
    barrier,
  };
}

/** The ids of the checks that came out a certain way. */
export function checksWith(
  standing: CheckState,
  question: Question,
  assessment?: Assessment,
): string[] {
  return question.checks
    .filter((_, index) => assessment?.standings[index] === standing)
    .map((check) => check.id);
}
