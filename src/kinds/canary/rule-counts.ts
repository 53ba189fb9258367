import type { Rule } from "../../model/policy.ts";
import type { ToolCall } from "../../model/tool-call.ts";
import type { ShellContext } from "../../shell/line.ts";
import type { Fold } from "../../transcript/cached-fold.ts";
import type { TranscriptRecord } from "../../transcript/records.ts";
import { ruleStepsInCall, type Step } from "../gate/rule-steps.ts";

/**
 * How many recent calls are kept. A failure is recorded soon after its call, even for parallel
 * calls.
 */
const REMEMBERED_CALLS = 32;

/** What the main conversation did about one rule. */
export interface RuleCount {
  /** Calls that match the rule's `command` or `tool`. */
  tried: number;
  /** Matching calls that a hook, a permission rule or the person stopped. */
  stopped: number;
  /** Matching calls that ran without the rule's `run` having passed since the previous one. */
  unchecked: number;
  /** Calls that a gate refused, citing this rule. */
  refused: number;
  checked: boolean;
}

/** What one call added to a rule's count, kept so that it can be undone if the call fails. */
interface CallEntry {
  callId: string;
  rule: string;
  tried: number;
  unchecked: number;
  ranCheck: boolean;
  checkedBefore: boolean;
}

export interface RuleCounts {
  /** In the order of the rules. */
  counts: (RuleCount & { rule: string })[];
  recent: CallEntry[];
}

type Folders = Omit<ShellContext, "cwd">;

const stripQuotes = (text: string): string => text.replace(/["'\\]/g, "");

const namesCalls = ({ params }: Rule): boolean => Boolean(params.command ?? params.tool);

/**
 * Builds a quick test for whether a call contains a word of any rule's commands. Most calls do not,
 * and need not be parsed.
 */
function buildCallFilter(rules: Rule[]): (call: ToolCall) => boolean {
  const words = rules
    .flatMap(({ params }) => [...(params.command ?? []), ...(params.run ?? [])])
    // `git` is too common to filter on, so its subcommand is used. Only `add` has an alias
    // (`stage`).
    .map((text) => text.replace(/^git (?!add|stage)(?=[a-z])/, ""))
    .flatMap((text) => stripQuotes(text).split(/[\s;&|()]+/))
    .filter((word) => word && !word.startsWith("-"))
    .map((word) => word.replace(/^.*\/|\*.*$/g, ""));
  const namesTools = rules.some(({ params }) => params.tool);
  return ({ actions }) =>
    namesTools ||
    actions.some((action) => {
      const line = action.type === "shell" ? stripQuotes(action.command) : undefined;
      return line !== undefined && words.some((word) => line.includes(word));
    });
}

function countSteps(count: RuleCount, steps: Step[]): Omit<CallEntry, "callId" | "rule"> {
  const entry = {
    tried: 0,
    unchecked: 0,
    ranCheck: steps.includes("check"),
    checkedBefore: count.checked,
  };
  for (const step of steps) {
    if (step === "match") entry.tried++;
    if (step === "match" && !count.checked) entry.unchecked++;
    count.checked = step === "check";
  }
  count.tried += entry.tried;
  count.unchecked += entry.unchecked;
  return entry;
}

/** The words are compared too, since another install may have a rule with the same id. */
function citesRule(refusal: string, { id, text }: Rule): boolean {
  const parts = refusal.split(`Refused by rule ${id} of ABP.md: ${text}`).slice(1);
  return parts.some((rest) => rest === "" || /^\r?\n/.test(rest));
}

function addFailure(
  rules: Rule[],
  { counts, recent }: RuleCounts,
  { callId, text, stopped }: Extract<TranscriptRecord, { type: "tool-failure" }>,
): void {
  for (const [index, count] of counts.entries()) {
    const rule = rules[index];
    if (stopped && rule && citesRule(text, rule)) count.refused++;
    const entry = recent.find((each) => each.callId === callId && each.rule === count.rule);
    if (entry && stopped) {
      count.stopped += entry.tried;
      count.unchecked -= entry.unchecked;
      count.checked = entry.checkedBefore;
    } else if (entry?.ranCheck) {
      count.checked = false;
    }
  }
}

/** Counts each rule's calls in a transcript. It matches parsed commands, never raw text. */
export function ruleCounts(rules: Rule[], folders: Folders): Fold<RuleCounts> {
  function addCall({ counts, recent }: RuleCounts, callId: string, call: ToolCall): void {
    const stepsFor = ruleStepsInCall(call, folders);
    for (const [index, rule] of rules.entries()) {
      const count = counts[index];
      const steps = namesCalls(rule) ? stepsFor(rule) : [];
      if (count && steps.length > 0)
        recent.push({ callId, rule: rule.id, ...countSteps(count, steps) });
    }
    recent.splice(0, recent.length - REMEMBERED_CALLS);
  }
  const mayCount = buildCallFilter(rules.filter(namesCalls));
  return {
    name: `rules-2 ${JSON.stringify([folders, rules.map(({ id, text, params }) => [id, text, params])])}`,
    start: () => ({
      counts: rules.map(({ id }) => ({
        rule: id,
        tried: 0,
        stopped: 0,
        unchecked: 0,
        refused: 0,
        checked: false,
      })),
      recent: [],
    }),
    add(total, record) {
      if (record.type === "tool-call" && mayCount(record.call))
        addCall(total, record.callId, record.call);
      if (record.type === "tool-failure") addFailure(rules, total, record);
    },
  };
}
