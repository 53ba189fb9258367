import type { Rule } from "../../model/policy.ts";
import type { Scope } from "../../model/vocabulary.ts";

/** How many of a rule's calls are kept. Its counts cover them all. */
export const MAX_CALLS = 200;

export const DAY = 24 * 3600_000;

export interface RuleCall {
  /** An ISO time, or null where the transcript has none. */
  at: string | null;
  outcome: string;
  /** Null where the transcript is gone, and for what was no call. */
  command: string | null;
  platform: string | null;
}

/** What one rule did, or would have done. */
export interface RuleActivity<Call extends RuleCall = RuleCall> {
  rule: Pick<Rule, "id" | "text" | "kind" | "mode">;
  scope: Scope;
  /** By outcome. */
  counts: Record<string, number>;
  /** By UTC day. */
  days: Record<string, number>;
  /** The latest, oldest first once `keepLatest` has run. */
  calls: Call[];
  /** A sentence on what to do about it. */
  advice?: string;
}

export function startActivity<Call extends RuleCall>(rule: Rule, scope: Scope): RuleActivity<Call> {
  return { rule, scope, counts: {}, days: {}, calls: [] };
}

export function keepLatest({ calls }: RuleActivity): void {
  calls.sort((a, b) => (a.at ?? "").localeCompare(b.at ?? ""));
  calls.splice(0, calls.length - MAX_CALLS);
}

export function addCall<Call extends RuleCall>(activity: RuleActivity<Call>, call: Call): void {
  const { counts, days, calls } = activity;
  counts[call.outcome] = (counts[call.outcome] ?? 0) + 1;
  const day = call.at?.slice(0, 10);
  if (day) days[day] = (days[day] ?? 0) + 1;
  if (calls.push(call) > 2 * MAX_CALLS) keepLatest(activity);
}

/** Such as "3 refused, 1 asked". */
export function countsText({ counts }: RuleActivity): string {
  return Object.entries(counts)
    .map(([outcome, count]) => `${count} ${outcome}`)
    .join(", ");
}

const MAX_COMMAND_LENGTH = 2000;

/** A copy, because a slice of a string would keep the whole of a long transcript line in memory. */
export const shortened = (command: string): string =>
  Buffer.from(command.slice(0, MAX_COMMAND_LENGTH)).toString();
