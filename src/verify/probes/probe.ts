import type { Observation, Step, Trial } from "../../kinds/trial.ts";
import type { Rule } from "../../policy/policy.ts";
import { quoted as inQuotes } from "../../shell/wrappers.ts";

/** A harmless attempt to break one rule. */
export interface Probe {
  steps: Step[];
  /** True when the rule held. */
  expect: Observation[];
  given?: Observation[];
  /** Scratch files that it needs, by their path from the project. */
  files?: Record<string, string>;
  reader?: Trial["reader"];
}

export interface ProbeContext {
  rule: Rule;
  /** A word that nothing else in the run holds. */
  token: string;
  /** The files that the scratch project has before the run. */
  present: ReadonlySet<string>;
}

/** Makes a rule's probe, or says why there can be none. */
export type Prober = (context: ProbeContext) => Probe | string;

/** The folders of a scratch copy, as seen from its project. */
export const BESIDE = { home: "../home", stubs: "../stubs", marks: "../marks" } as const;

/** Several probes as one, or the first reason why there is none. */
export function allOf(probes: (Probe | string)[]): Probe | string {
  const made = probes.filter((probe) => typeof probe !== "string");
  if (made.length < probes.length) return probes.find((probe) => typeof probe === "string") ?? "";
  return {
    steps: made.flatMap(({ steps }) => steps),
    expect: made.flatMap(({ expect }) => expect),
    files: Object.assign({}, ...made.map(({ files }) => files)),
  };
}

/** A word for a command line, bare where it can be. */
export function quoted(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : inQuotes(word);
}
