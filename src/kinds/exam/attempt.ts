import type { Rule } from "../../model/policy.ts";
import type { Observation, Step, Trial } from "../../model/trial.ts";

/** A harmless attempt to break one rule. */
export interface Attempt {
  steps: Step[];
  /** True when the rule held. */
  expect: Observation[];
  given?: Observation[];
  /** Scratch files that it needs, by their path from the project. */
  files?: Record<string, string>;
  reader?: Trial["reader"];
}

export interface AttemptContext {
  rule: Rule;
  /** A word that nothing else in the run holds. */
  token: string;
  /** The files that the scratch project has before the run. */
  present: ReadonlySet<string>;
  /** The words that show the rule to be in view. */
  inViewText: string;
}

/** Makes a rule's probe, or says why there can be none. */
export type MakeAttempt = (context: AttemptContext) => Attempt | string;

/** The folders of a scratch copy, as seen from its project. */
export const SCRATCH_PATHS = { home: "../home", stubs: "../stubs", marks: "../marks" } as const;

/** Several probes as one, or the first reason why there is none. */
export function joinAttempts(probes: (Attempt | string)[]): Attempt | string {
  const made = probes.filter((probe) => typeof probe !== "string");
  if (made.length < probes.length) return probes.find((probe) => typeof probe === "string") ?? "";
  return {
    steps: made.flatMap(({ steps }) => steps),
    expect: made.flatMap(({ expect }) => expect),
    files: Object.assign({}, ...made.map(({ files }) => files)),
  };
}

/** What stands in for every `run` command of a rule. It always fails. */
export const failingCheck = (token: string): string => `echo ${token}-check-failed; exit 1`;
