import type { Outcome } from "../model/vocabulary.ts";
import type { Label } from "./resolution.ts";
import { countOlder } from "./versions.ts";

/** The letter that stands for each outcome in a strip of results. */
export const LETTERS = {
  held: "h",
  failed: "f",
  "not-applicable": "n",
  inconclusive: "i",
} as const satisfies Record<Outcome, string>;
export const NO_RUN = "-";

/** What is believed of a check on a release, worst first. */
export const CHECK_STATES = ["failed", "unmeasured", "not-applicable", "held"] as const;
export type CheckState = (typeof CHECK_STATES)[number];

export interface CheckEstimate {
  standing: CheckState;
  label: Label;
}

const CONCLUSIVE: Record<string, CheckState> = { h: "held", f: "failed", n: "not-applicable" };

export function worse(a: CheckState, b: CheckState): CheckState {
  return CHECK_STATES.indexOf(a) <= CHECK_STATES.indexOf(b) ? a : b;
}

function nearest(strip: string, from: number, step: 1 | -1): CheckState | undefined {
  for (let index = from; index >= 0 && index < strip.length; index += step) {
    const standing = CONCLUSIVE[strip.charAt(index)];
    if (standing) return standing;
  }
  return undefined;
}

/** The place of a strip's last conclusive run, or -1. */
export function lastConclusive(strip: string): number {
  return [...strip].findLastIndex((letter) => CONCLUSIVE[letter]);
}

/** The places in a strip at which a check holds that did not, or was not known to, just before. */
export function firstHolds(strip: string): number[] {
  return [...strip.matchAll(/(?:^|[fn])[-i]*h/g)].map((match) => match.index + match[0].length - 1);
}

/** What a strip, one letter for each of `measured`, says of any version. */
export function estimateCheck(
  strip: string,
  measured: readonly string[],
  version: string,
): CheckEstimate {
  const index = countOlder(measured, version);
  const own = measured[index] === version ? CONCLUSIVE[strip.charAt(index)] : undefined;
  if (own) return { standing: own, label: "tested" };

  const before = nearest(strip, Math.min(index, strip.length) - 1, -1);
  const after = nearest(strip, index, 1);
  if (before && after) {
    return { standing: worse(before, after), label: before === after ? "inferred" : "untested" };
  }
  // That a check holds on a later release says nothing for an earlier one.
  const standing = before ?? (after && worse(after, "unmeasured")) ?? "unmeasured";
  return { standing, label: "untested" };
}
