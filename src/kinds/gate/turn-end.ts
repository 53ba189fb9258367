import type { Rule } from "../../model/policy.ts";
import type { Ruling } from "./verdict.ts";

/** How many times in one turn a rule sends the agent back. */
export const MAX_RETRIES = 3;

/** A rule's state for the current turn. */
export interface Turn {
  /**
   * The files' fingerprint when the turn began, or when the check last ran without causing a retry.
   */
  baseline?: string;
  retries: number;
}

export interface TurnEndResult {
  ruling?: Ruling;
  /** The check still fails, but the retries are used up, so the turn ends. */
  gaveUp: boolean;
  turn: Turn;
}

/** Lists the files of a working tree that are not ignored. Undefined outside a working tree. */
export type ListTracked = (root: string) => Promise<string[] | undefined>;

/** Decides whether the turn may end. With no baseline, anything may have changed. */
export async function decideTurnEnd(
  rule: Rule,
  turn: Turn,
  fingerprint: () => Promise<string>,
  decide: () => Promise<Ruling>,
): Promise<TurnEndResult> {
  if (turn.baseline === (await fingerprint())) return { gaveUp: false, turn };

  const ruling = await decide();
  const sendsBack = ruling.outcome === "refuse" && rule.mode !== "observe";
  if (sendsBack && turn.retries < MAX_RETRIES) {
    return { ruling, gaveUp: false, turn: { ...turn, retries: turn.retries + 1 } };
  }
  // The fingerprint is taken again, because the check may write files of its own.
  return { ruling, gaveUp: sendsBack, turn: { baseline: await fingerprint(), retries: 0 } };
}
