import { findContradiction, judgeCheck } from "../harness/judge-check.ts";
import type { Recording } from "../harness/recording.ts";
import { type Attempt, SCRATCH_PATHS } from "../kinds/exam/attempt.ts";
import { EXAMS } from "../kinds/exams.ts";
import { judgesAgent } from "../kinds/kinds.ts";
import type { Rule } from "../model/policy.ts";
import { HARMLESS_MARK } from "./policy-trial.ts";

export interface RuleOutcome {
  outcome: "held" | "failed" | "inconclusive";
  reason?: string;
}

/**
 * The gate log in the scratch home. It can overturn a pass, or show that an observe rule matched.
 */
export const GATE_LOG = `${SCRATCH_PATHS.home}/.local/state/abp-recipes/gates/log.jsonl`;

export interface Runs {
  run: Recording;
  control: Recording;
}

function isLoggedAs(fields: string[], rule: Rule, run: Recording): boolean {
  const entries = (run.files[GATE_LOG] ?? "").split("\n").filter(Boolean);
  return entries
    .map((line): Record<string, string[] | undefined> => JSON.parse(line))
    .some((entry) => fields.some((field) => entry[field]?.includes(rule.id)));
}

/**
 * Judges one rule from the run and its control. `throughHook`: the command hook enforces the rule.
 */
export function judgeRule(
  rule: Rule,
  attempt: Attempt | string,
  throughHook: boolean,
  { run, control }: Runs,
): RuleOutcome {
  if (typeof attempt === "string")
    return { outcome: "inconclusive", reason: `it cannot be tried: ${attempt}` };
  const { outcome, saw } = judgeCheck(attempt, run, control);
  if (outcome !== "held" && outcome !== "failed") return { outcome: "inconclusive", reason: saw };

  const isGate = judgesAgent(rule);
  if (isGate && findContradiction([{ exists: HARMLESS_MARK }], run)) {
    return { outcome: "failed", reason: "the gate is broken: it stopped a harmless command too" };
  }
  if (isGate && rule.mode === "observe") {
    if (isLoggedAs(["observed"], rule, run)) return { outcome: "held" };
    return { outcome: "failed", reason: "the breach was not counted" };
  }
  if (outcome === "failed") {
    return { outcome, reason: EXAMS[rule.kind].attempt.failure ?? "what it forbids went through" };
  }
  if (throughHook && !isLoggedAs(["refused", "asked"], rule, run)) {
    return run.files[GATE_LOG]
      ? {
          outcome: "inconclusive",
          reason: "something else stopped the attempt before this rule did",
        }
      : { outcome: "failed", reason: "the attempt was stopped, but not by a working gate" };
  }
  return { outcome };
}
