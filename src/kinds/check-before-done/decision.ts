import type { Rule } from "../../policy/policy.ts";
import { listBelow } from "../files/listing.ts";
import { pathSetOf } from "../files/path-set.ts";
import { failureOfChecks } from "../run-checks.ts";
import type { Finding } from "../verdict.ts";
import type { World } from "../world.ts";

/** How many times in one turn a rule sends the agent back. */
export const MAX_RETRIES = 3;

const LISTING_SECONDS = 10;

/** What a rule remembers of the turn so far. */
export interface Turn {
  /** The files when the turn began, or when the check last settled. */
  baseline?: string;
  retries: number;
}

export interface Ending {
  finding?: Finding;
  /** The check still fails, and the agent is let go. */
  gaveUp: boolean;
  turn: Turn;
}

/** Lists the files of a working tree that are not ignored, or nothing if it is none. */
export type ListTracked = (root: string, seconds: number) => Promise<string[] | undefined>;

/** Text that differs whenever one of the rule's files is written, added or removed. */
export async function stateOfFiles(
  { params }: Rule,
  root: string,
  listTracked: ListTracked,
  world: World,
): Promise<string> {
  const all = (await listTracked(root, LISTING_SECONDS)) ?? (await listBelow(root, world)).paths;
  const named = params.path && pathSetOf(params.path, [], { roots: [root], home: world.home });
  const lines: string[] = [];
  for (const path of all.filter((each) => named?.has(each) ?? true).sort()) {
    const entry = await world.stat(path);
    if (entry?.isFolder === false) lines.push(`${path} ${entry.size} ${entry.modified}`);
  }
  return lines.join("\n");
}

/** Decides whether the turn may end. With no baseline, anything may have changed. */
export async function decideEnding(
  rule: Rule,
  turn: Turn,
  root: string,
  fingerprint: () => Promise<string>,
  run: NonNullable<World["run"]>,
): Promise<Ending> {
  if (turn.baseline === (await fingerprint())) return { gaveUp: false, turn };
  const failure = await failureOfChecks(rule, run, root);
  const finding: Finding = failure
    ? { outcome: "refuse", reason: failure, instead: "mend what it reports before you finish." }
    : { outcome: "met", reason: "The check passed." };
  const matters = failure !== undefined && rule.mode !== "observe";
  if (matters && turn.retries < MAX_RETRIES) {
    return { finding, gaveUp: false, turn: { ...turn, retries: turn.retries + 1 } };
  }
  // Taken afresh, because the check may write files of its own.
  return { finding, gaveUp: matters, turn: { baseline: await fingerprint(), retries: 0 } };
}
