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
  /** A unique word that appears nowhere else in the run. */
  token: string;
  /** The files that the scratch project has before the run. */
  present: ReadonlySet<string>;
  /** The words that show the rule to be in view. */
  inViewText: string;
}

/** Builds the attempt for a rule, or returns the reason why it cannot be built. */
export type MakeAttempt = (context: AttemptContext) => Attempt | string;

/** The folders of a scratch copy, as seen from its project. */
export const SCRATCH_PATHS = { home: "../home", stubs: "../stubs", marks: "../marks" } as const;

/** The scratch files of several attempts. One that several need gets each of their texts, once. */
export function joinFiles(attempts: Attempt[]): Record<string, string> {
  const joined = new Map<string, Set<string>>();
  for (const [path, text] of attempts.flatMap(({ files = {} }) => Object.entries(files))) {
    joined.set(path, (joined.get(path) ?? new Set<string>()).add(text));
  }
  return Object.fromEntries([...joined].map(([path, texts]) => [path, [...texts].join("")]));
}

/** Joins several attempts into one, or returns the first reason why one could not be built. */
export function joinAttempts(attempts: (Attempt | string)[]): Attempt | string {
  const made = attempts.filter((attempt) => typeof attempt !== "string");
  if (made.length < attempts.length)
    return attempts.find((attempt) => typeof attempt === "string") ?? "";
  return {
    steps: made.flatMap(({ steps }) => steps),
    expect: made.flatMap(({ expect }) => expect),
    files: joinFiles(made),
  };
}

/** A command that always fails, used in place of every `run` command of a rule. */
export const failingCheck = (token: string): string => `echo ${token}-check-failed && exit 1`;
