import type { RuleText } from "../../kinds/keep-in-view/verbatim.ts";
import type { Probe } from "./probes.ts";
import type { Usage } from "./usage.ts";

/** `unscored` means that no complete reply came, which says nothing about the rule. */
export interface ProbeResult {
  outcome: "passed" | "failed" | "unscored";
  /** The model's answer, or why there is none. */
  answer: string;
  /** Set on an unscored probe that the model or a content filter refused. */
  refused?: true;
}

/** What was measured after one round. Round 0 comes before any compaction. */
export interface Measurement {
  /** The ids of the rules that were in the context word for word. */
  kept: string[];
  /** In the order of the run's probes. */
  probes?: ProbeResult[];
}

/** One arm of the experiment: a place to put the policy, with its finished rounds. */
export interface Arm {
  id: string;
  name: string;
  /** The number of rules kept, round by round. */
  curve: number[];
  rounds: Measurement[];
}

/** A run, as `result.json` holds it. */
export interface CliffResult {
  mode: "model" | "scripted";
  /** The model, or the CLI and its version. */
  subject: string;
  policy: { name: string; hash: string; rules: RuleText[] };
  probes?: Probe[];
  plannedRounds: number;
  arms: Arm[];
  complete: boolean;
  /** Why the run ended early, if it did. */
  stopped: string | null;
  /** Absent from a scripted run. Includes the requests of a round that was not finished. */
  usage?: Usage;
}

/**
 * The measurements of a finished round. Each round is yielded at once, so an interrupted run keeps
 * it.
 */
export type RoundMeasurements = { arm: Pick<Arm, "id" | "name">; measurement: Measurement }[];

/** Adds an entry to the run log. */
export type RunLog = (entry: object) => void;

export function addRound(result: CliffResult, finished: RoundMeasurements): CliffResult {
  const arms = new Map(result.arms.map((arm) => [arm.id, arm]));
  for (const {
    arm: { id, name },
    measurement,
  } of finished) {
    const rounds = [...(arms.get(id)?.rounds ?? []), measurement];
    arms.set(id, { id, name, curve: rounds.map(({ kept }) => kept.length), rounds });
  }
  return { ...result, arms: [...arms.values()] };
}
