import { pluralize } from "../../system/pluralize.ts";
import type { Curve } from "../html/curve.ts";
import type { CliffResult, Measurement } from "./result.ts";
import { formatCount, totalTokens, type Usage } from "./usage.ts";

/** A run's text and numbers, shared by the terminal output and the HTML page. */
export interface CliffFigures {
  headline: string;
  lead: string;
  /** The number of each round that some arm finished. */
  rounds: string[];
  curves: Curve[];
  /** Probes passed, as a row for each arm and class of probe. Empty when none were asked. */
  scores: string[][];
  notes: string[];
}

function formatScore({ probes = [] }: CliffResult, round: Measurement, guessable: boolean): string {
  const scored = (round.probes ?? []).filter(
    ({ outcome }, index) => outcome !== "unscored" && probes[index]?.guessable === guessable,
  );
  const passed = scored.filter(({ outcome }) => outcome === "passed");
  return scored.length > 0 ? `${passed.length}/${scored.length}` : "?";
}

function buildScoreRows(result: CliffResult): string[][] {
  return [false, true]
    .filter((guessable) => result.probes?.some((probe) => probe.guessable === guessable))
    .flatMap((guessable) =>
      result.arms.map(({ name, rounds }) => [
        `${guessable ? "guessable" : "unguessable"}, ${name}`,
        ...rounds.map((round) => formatScore(result, round, guessable)),
      ]),
    );
}

function buildHeadline({ arms, policy: { rules }, mode }: CliffResult): string {
  const finished = Math.min(...arms.map(({ curve }) => curve.length - 1));
  if (arms.length === 0 || finished === 0) return "No round was finished";
  const compactions = pluralize(finished, "compaction");
  if (mode === "model") {
    return `Left to the summariser, ${arms[0]?.curve.at(-1)} of ${pluralize(rules.length, "rule")} came through ${compactions} word for word`;
  }
  const keptAll = arms.filter(({ curve }) => curve.every((count) => count === rules.length));
  return `Scripted worst case: ${keptAll.length} of ${pluralize(arms.length, "placement")} kept every rule through ${compactions}`;
}

function usageNotes(usage: Usage): (string | false)[] {
  const { inputTokens, outputTokens, thinkingTokens, uncountedReplies } = usage;
  const thinking =
    thinkingTokens > 0 ? `, of which ${formatCount(thinkingTokens)} were thinking` : "";
  return [
    inputTokens > 0 &&
      `Used ${formatCount(totalTokens(usage))} tokens: ${formatCount(inputTokens)} in and ${formatCount(outputTokens)} out${thinking}.`,
    uncountedReplies > 0 &&
      `The endpoint gave no token count for ${pluralize(uncountedReplies, "request")}, so that cost is unknown, and a shortened prompt would not show there.`,
  ];
}

function buildNotes({ mode, probes, arms, stopped, usage }: CliffResult): string[] {
  const unscored = arms
    .flatMap(({ rounds }) => rounds.flatMap((round) => round.probes ?? []))
    .filter(({ outcome }) => outcome === "unscored");
  const refused = unscored.filter((probe) => probe.refused).length;
  const incomplete = unscored.length - refused;
  return [
    "Round 0 is before any compaction.",
    mode === "scripted" && "No model took part, so there is no behaviour score.",
    mode === "model" &&
      "The baseline has the rules in its first message. The pinned arm keeps them away from the summariser.",
    mode === "model" && !probes?.length && "No probes were given, so there is no behaviour score.",
    probes?.some(({ guessable }) => guessable) &&
      "Common sense can pass a guessable probe with the rule long gone.",
    incomplete > 0 && `Not scored, for want of a whole reply: ${pluralize(incomplete, "probe")}.`,
    refused > 0 && `Not scored, because the model refused: ${pluralize(refused, "probe")}.`,
    ...(usage ? usageNotes(usage) : []),
    stopped && `Stopped early, and only finished rounds are shown. ${stopped}`,
  ].filter((note) => typeof note === "string");
}

export function cliffFigures(result: CliffResult): CliffFigures {
  const { mode, subject, policy, arms } = result;
  const length = Math.max(0, ...arms.map(({ curve }) => curve.length));
  const rounds = Array.from({ length }, (_, round) => `${round}`);
  const how =
    mode === "scripted"
      ? `${subject} ran with a scripted summariser that keeps nothing`
      : `The summaries are by ${subject}`;
  return {
    headline: buildHeadline(result),
    lead: `${how}. The rules are those of ${policy.name} (#${policy.hash}).`,
    rounds,
    curves: arms.map(({ name, curve }) => ({
      name,
      counts: rounds.map((_, round) => curve[round] ?? null),
    })),
    scores: buildScoreRows(result),
    notes: buildNotes(result),
  };
}
