import type { Outcome } from "../model/vocabulary.ts";
import type { Label } from "./resolution.ts";
import { countOlder } from "./versions.ts";

/** The letter that stands for each outcome in a result string, which has one letter a release. */
export const LETTERS = {
  held: "h",
  failed: "f",
  "not-applicable": "n",
  inconclusive: "i",
} as const satisfies Record<Outcome, string>;
export const NO_RUN = "-";

/** The states that a check can have on a release, worst first. */
export const CHECK_STATES = ["failed", "unmeasured", "not-applicable", "held"] as const;
export type CheckState = (typeof CHECK_STATES)[number];

export interface CheckEstimate {
  state: CheckState;
  label: Label;
}

const CONCLUSIVE: Record<string, CheckState> = { h: "held", f: "failed", n: "not-applicable" };

export function worseState(a: CheckState, b: CheckState): CheckState {
  return CHECK_STATES.indexOf(a) <= CHECK_STATES.indexOf(b) ? a : b;
}

function nearestConclusive(results: string, from: number, step: 1 | -1): CheckState | undefined {
  for (let index = from; index >= 0 && index < results.length; index += step) {
    const state = CONCLUSIVE[results.charAt(index)];
    if (state) return state;
  }
  return undefined;
}

/** The index of the last conclusive run in a result string, or -1. */
export function lastConclusive(results: string): number {
  return [...results].findLastIndex((letter) => CONCLUSIVE[letter]);
}

/** The indexes at which a check starts to hold, after it did not or was not known to. */
export function findHoldStarts(results: string): number[] {
  return [...results.matchAll(/(?:^|[fn])[-i]*h/g)].map(
    (match) => match.index + match[0].length - 1,
  );
}

/** Estimates a check's state on any version. `results` has one letter for each of `measured`. */
export function estimateCheck(
  results: string,
  measured: readonly string[],
  version: string,
): CheckEstimate {
  const index = countOlder(measured, version);
  const own = measured[index] === version ? CONCLUSIVE[results.charAt(index)] : undefined;
  if (own) return { state: own, label: "tested" };

  const before = nearestConclusive(results, Math.min(index, results.length) - 1, -1);
  const after = nearestConclusive(results, index, 1);
  if (before && after) {
    return {
      state: worseState(before, after),
      label: before === after ? "inferred" : "untested",
    };
  }
  // A check that holds on a later release may not hold on an earlier one.
  const state = before ?? (after && worseState(after, "unmeasured")) ?? "unmeasured";
  return { state, label: "untested" };
}
