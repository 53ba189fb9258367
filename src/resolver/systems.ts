import type { CataloguePlatform, CatalogueSystem, Recipe } from "../model/catalogue-schema.ts";
import type { KindId } from "../model/ids.ts";
import type { MeasuredSystem, System } from "../model/systems.ts";
import type { Scope } from "../model/vocabulary.ts";
import { type CheckEstimate, estimateCheck, worseState } from "./check-results.ts";

/** One check's results on one system: a letter for each of `measured`. */
export interface CheckRuns {
  os: MeasuredSystem;
  results: string;
  measured: readonly string[];
}

/** The systems whose results bear on each system, its own first. */
export const SOURCES: Record<System, MeasuredSystem[]> = {
  linux: ["linux"],
  macos: ["macos", "linux"],
  windows: ["windows", "linux", "wine"],
};

/** What is known not to carry over from Linux to a system, if anything. */
export function findLimit(
  platform: CataloguePlatform,
  os: System,
  recipe: Recipe,
): CatalogueSystem["limits"][string] | undefined {
  return platform.systems?.[os]?.limits[recipe.id];
}

/** A check's results on each of a system's `SOURCES`. */
export function listRuns(
  platform: CataloguePlatform,
  os: System,
  recipe: Recipe,
  [scope, kind, check]: [Scope, KindId, string],
): CheckRuns[] {
  return SOURCES[os].map((source) => {
    const system = platform.systems?.[source];
    const [results, measured] =
      source === "linux"
        ? [recipe.results, platform.measured]
        : [system?.results[recipe.id], system?.measured ?? []];
    return { os: source, results: results?.[scope]?.[kind]?.[check] ?? "", measured };
  });
}

/**
 * A check's state on the first of these systems. Where that system's own runs do not settle it, the
 * worst of all the runs is assumed, and the label is at best `inferred`.
 */
export function estimateOnSystem(runs: CheckRuns[], version: string): CheckEstimate {
  const estimates = runs.map(({ results, measured }) => estimateCheck(results, measured, version));
  const [own] = estimates;
  if (own && own.label !== "untested") return own;
  const known = estimates.filter(({ state }) => state !== "unmeasured");
  if (known.length === 0) return { state: "unmeasured", label: "untested" };
  const state = known.map((each) => each.state).reduce(worseState);
  const isSupported = known.some((each) => each.state === state && each.label !== "untested");
  return { state, label: isSupported ? "inferred" : "untested" };
}
