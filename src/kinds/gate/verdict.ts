import type { Rule } from "../../model/policy.ts";

/** What a decision has to say about a call. For most calls it has nothing. */
export interface Ruling {
  /**
   * `unknown`: the line does not tell, so the call runs. `pending`: it turns on a check that this
   * world does not run. `met`: the rule applies and the call keeps it.
   */
  outcome: "refuse" | "ask" | "unknown" | "pending" | "met";
  /** Whole sentences. They may quote the call, so they are never logged. */
  reason: string;
  instead?: string;
}

export interface Verdict extends Ruling {
  rule: Rule;
}

/** What the rules together say about a call. */
export interface Judgement {
  /** Rules that only observe have no say in this. */
  outcome: "allow" | "ask" | "refuse";
  /** For the agent or the person: each rule that stops the call, why, and what to do instead. */
  message: string;
  verdicts: Verdict[];
}

/** The finding for a call that runs because the line does not tell. */
export function cannotTell(why: string): Ruling {
  return { outcome: "unknown", reason: `Cannot tell: ${why}.` };
}

function messageOf({ outcome, rule, reason, instead }: Verdict): string {
  const lead = outcome === "ask" ? "Approval is needed by" : "Refused by";
  const lines = [`${lead} rule ${rule.id} of ABP.md: ${rule.text}`, reason];
  if (instead) lines.push(`Instead: ${instead}`);
  if (rule.see) lines.push(`See: ${rule.see}`);
  return lines.join("\n");
}

/** A refusal outweighs a question, and a question outweighs silence. */
export function combineVerdicts(verdicts: Verdict[]): Judgement {
  for (const outcome of ["refuse", "ask"] as const) {
    const stopping = verdicts.filter(
      (verdict) => verdict.outcome === outcome && verdict.rule.mode !== "observe",
    );
    if (stopping.length > 0) {
      return { outcome, message: stopping.map(messageOf).join("\n\n"), verdicts };
    }
  }
  return { outcome: "allow", message: "", verdicts };
}
