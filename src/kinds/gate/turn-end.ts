import type { Rule } from "../../model/policy.ts";
import type { Ruling } from "./verdict.ts";

/** How many times in one turn a rule sends the agent back. */
export const MAX_RETRIES = 3;

/** A rule's state for the current turn. */
export interface Turn {
  /**
   * By the project's root in each worktree: the files' fingerprint when the turn began, or when the
   * check last ran without causing a retry.
   */
  baselines: Record<string, string>;
  retries: number;
}

export interface TurnEndResult {
  ruling?: Ruling;
  /** The check still fails, but the retries are used up, so the turn ends. */
  gaveUp: boolean;
  turn: Turn;
}

/**
 * Lists the files below the project's root. Of those that git ignores, it lists only the files and
 * folders whose own name passes `isNamed`.
 */
export type ListFiles = (isNamed?: (name: string) => boolean) => Promise<string[]>;

/** A refusal uses up a retry, and with none left the rule gives up. */
export function countRetry(rule: Rule, turn: Turn, ruling: Ruling): TurnEndResult {
  const sendsBack = ruling.outcome === "refuse" && rule.mode !== "observe";
  const retries = sendsBack && turn.retries < MAX_RETRIES ? turn.retries + 1 : 0;
  return { ruling, gaveUp: sendsBack && retries === 0, turn: { ...turn, retries } };
}

/** Decides whether the turn may end, given the roots below which the rule's files have changed. */
export async function decideTurnEnd(
  rule: Rule,
  turn: Turn,
  changedRoots: string[],
  fingerprint: (root: string) => Promise<string>,
  decide: () => Promise<Ruling>,
): Promise<TurnEndResult> {
  if (changedRoots.length === 0) return { gaveUp: false, turn };

  const result = countRetry(rule, turn, await decide());
  if (result.turn.retries > 0) return result;
  // The fingerprints are taken again, because the check may write files of its own.
  const baselines = { ...turn.baselines };
  for (const root of changedRoots) baselines[root] = await fingerprint(root);
  return { ...result, turn: { baselines, retries: 0 } };
}
