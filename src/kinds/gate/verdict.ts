import type { Rule } from "../../model/policy.ts";

/** A decision's result for a call. Most calls get none. */
export interface Ruling {
  /**
   * `unknown`: the command line does not show whether the rule is broken, so the call runs.
   * `pending`: the outcome depends on a check that this world cannot run. `met`: the rule applies
   * and the call satisfies it. `allowed`: the rule would stop it, and a person has let it through.
   */
  outcome: "refuse" | "ask" | "unknown" | "pending" | "met" | "allowed";
  /** Whole sentences. They may quote the call, so they are never logged. */
  reason: string;
  instead?: string;
  /** `instead` says how to get the call judged, so the rule's own `instead` does not replace it. */
  isProcedural?: boolean;
}

export interface Verdict extends Omit<Ruling, "isProcedural"> {
  rule: Rule;
}

export const stopsCall = ({ outcome }: Ruling): boolean =>
  outcome === "refuse" || outcome === "ask";

/** What a rule's author tells the agent to do instead, if anything. */
export const ownRemedy = ({ params }: Rule): string | undefined => params.instead?.join(", or ");

/** A ruling as the rule gives it, in its author's words. In `mode: ask`, a refusal becomes a question. */
export function toVerdict({ isProcedural, ...ruling }: Ruling, rule: Rule): Verdict {
  const stops = stopsCall(ruling);
  const instead = stops && !isProcedural && ownRemedy(rule);
  const outcome = stops && rule.mode === "ask" ? "ask" : ruling.outcome;
  return { ...ruling, outcome, ...(instead && { instead }), rule };
}

/** The combined result of all rules for a call. */
export interface Judgement {
  /** Rules in observe mode do not affect this. */
  outcome: "allow" | "ask" | "refuse";
  /** For the agent or the person: each rule that stops the call, why, and what to do instead. */
  message: string;
  verdicts: Verdict[];
}

/**
 * The ruling for a call that is allowed because its command line does not show enough to judge it.
 */
export function cannotTell(why: string): Ruling {
  return { outcome: "unknown", reason: `Cannot tell: ${why}.` };
}

function formatVerdict({ outcome, rule, reason, instead }: Verdict): string {
  const lead = outcome === "ask" ? "Approval is needed by" : "Refused by";
  const lines = [`${lead} rule ${rule.id} of ABP.md: ${rule.text}`, reason];
  if (instead) lines.push(`Instead: ${instead}`);
  if (rule.see) lines.push(`See: ${rule.see}`);
  return lines.join("\n");
}

/** Combines verdicts: `refuse` takes precedence over `ask`, and `ask` over `allow`. */
export function combineVerdicts(verdicts: Verdict[]): Judgement {
  for (const outcome of ["refuse", "ask"] as const) {
    const stopping = verdicts.filter(
      (verdict) => verdict.outcome === outcome && verdict.rule.mode !== "observe",
    );
    if (stopping.length > 0) {
      return { outcome, message: stopping.map(formatVerdict).join("\n\n"), verdicts };
    }
  }
  return { outcome: "allow", message: "", verdicts };
}
