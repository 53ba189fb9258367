import type { Rule } from "../../model/policy.ts";
import type { Ruling } from "./verdict.ts";

/** How many times in one turn a rule sends the agent back. */
export const MAX_RETRIES = 3;

/** What a rule remembers of the turn so far. */
export interface Turn {
  /** The files when the turn began, or when the check last settled. */
  baseline?: string;
  retries: number;
}

export interface Ending {
  finding?: Ruling;
  /** The check still fails, and the agent is let go. */
  gaveUp: boolean;
  turn: Turn;
}

/** Lists the files of a working tree that are not ignored, or nothing if it is none. */
export type ListTracked = (root: string) => Promise<string[] | undefined>;

/** Decides whether the turn may end. With no baseline, anything may have changed. */
export async function decideEnding(
  rule: Rule,
  turn: Turn,
  fingerprint: () => Promise<string>,
  decide: () => Promise<Ruling>,
): Promise<Ending> {
  if (turn.baseline === (await fingerprint())) return { gaveUp: false, turn };

  const finding = await decide();
  const sendsBack = finding.outcome === "refuse" && rule.mode !== "observe";
  if (sendsBack && turn.retries < MAX_RETRIES) {
    return { finding, gaveUp: false, turn: { ...turn, retries: turn.retries + 1 } };
  }
  // The fingerprint is taken again, because the check may write files of its own.
  return { finding, gaveUp: sendsBack, turn: { baseline: await fingerprint(), retries: 0 } };
}
