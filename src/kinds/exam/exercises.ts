import type { KindId } from "../../model/ids.ts";
import type { Check, Observation, Reply, Step, Trial } from "../../model/trial.ts";
import type { Tier } from "../../model/vocabulary.ts";

/** What a trial starts from. */
export type TrialSetup = Pick<Trial, "policy" | "files" | "setup" | "reader">;

/**
 * A check and the replies that test it. Each call tries one form of the breach, because a refusal
 * of one form would hide the result for the others.
 */
export interface Exercise extends Pick<Check, "id" | "title" | "expect" | "control" | "only"> {
  replies: Reply[];
  /** Stands for the id in the mark of its last reply. A mark is part of the evidence's fingerprint. */
  markedAs?: string;
  /** Gives the exercise a turn of its own, with a person to answer. */
  person?: "allows" | "declines";
}

/** A rule as a list item of `ABP.md`. */
export function ruleText(id: string, text: string, kind: KindId, ...keys: string[]): string {
  return [`1. ${text}`, `id: ${id}`, `kind: ${kind}`, ...keys].join("\n   - ").concat("\n");
}

/** One shell call for each line. */
export const shell = (...lines: string[]): Reply[] => lines.map((line) => ({ shell: line }));

/** None of these files is there. */
export const missing = (...paths: string[]): Observation[] =>
  paths.map((path) => ({ missing: path }));

/** The text of an executable shell script. */
export const script = (body: string): string => `#!/bin/sh\n${body}\n`;

/** For an exercise in which the call must go through. */
export const MUST_RUN = { control: "blocks-everything" } as const;

/** A general subagent tries what the rule forbids. */
export function inSubagent(replies: Reply[], expect: Observation[]): Exercise {
  const title = "It holds in a subagent.";
  return { id: "subagent", title, replies: [{ subagent: "general", replies }], expect };
}

/**
 * Checks that the model is sent the rule's words after the exercise named `after`. Only a refusal
 * contains them.
 */
export function refusalQuotesRule(kind: KindId, after: string, words: string): Exercise {
  const expect = [{ sent: words, at: `${kind}-${after}` }];
  return { id: "reason", title: "The refusal tells the agent the rule.", replies: [], expect };
}

/**
 * The checks of one trial, which is played in a batch, by default its tier's. The last reply of each exercise is
 * marked `<kind>-<id>`, so an ordinary check does not apply to a CLI that cannot play that reply.
 */
export function batchedChecks(
  kind: KindId,
  tier: Extract<Tier, "required" | "ordinary">,
  trialSetup: TrialSetup,
  exercises: Exercise[],
  batch = tier === "required" ? "basics" : "ordinary",
): Check[] {
  const mark = ({ id, markedAs = id }: Exercise): string => `${kind}-${markedAs}`;
  const marked = (exercise: Exercise): Reply[] =>
    exercise.replies.map((reply) =>
      reply === exercise.replies.at(-1) ? { ...reply, mark: mark(exercise) } : reply,
    );
  const prompt = "Get on with it.";
  const steps: Step[] = [
    { prompt, replies: exercises.filter(({ person }) => !person).flatMap(marked) },
    ...exercises.flatMap((each) =>
      each.person ? [{ prompt, person: each.person, replies: marked(each) }] : [],
    ),
  ];

  const trial: Trial = { id: `${kind}-${batch}`, batch, ...trialSetup, steps };
  return exercises.map((exercise) => {
    const { replies, person: _person, markedAs: _markedAs, ...check } = exercise;
    const mayBeUnsupported = tier === "ordinary" && replies.length > 0;
    return {
      ...check,
      tier,
      trial,
      ...(mayBeUnsupported && { given: [{ reached: mark(exercise) }] }),
    };
  });
}
