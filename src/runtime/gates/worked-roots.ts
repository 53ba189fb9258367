import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { basename, resolve } from "pathe";
import { listReachedPaths } from "../../kinds/gate/reached-paths.ts";
import type { World } from "../../kinds/gate/world.ts";
import type { ToolCall } from "../../model/tool-call.ts";
import { ADAPTERS } from "../../platforms/adapters.ts";
import { isKnown } from "../../shell/line.ts";
import { tryOrUndefined } from "../../system/try-or-undefined.ts";
import { type Bookmark, readRecords } from "../../transcript/read.ts";
import type { Transcript } from "../../transcript/records.ts";
import type { HookContext } from "../hook-context.ts";
import type { TurnStart } from "./turn-state.ts";
import { findRootHolding, type Worktree } from "./worktrees.ts";

const POLLS = 10;
const POLL_MILLISECONDS = 50;

/** The tool calls of this turn, those of its subagents included. */
async function readTurnCalls(transcript: Transcript, start: TurnStart): Promise<ToolCall[]> {
  const calls: ToolCall[] = [];
  let isAnswered = false;
  function read(from: Transcript, bookmark?: Bookmark): void {
    for (const record of readRecords(from, bookmark)) {
      if (record.at && Date.parse(record.at) < start.at) continue;
      if (record.type === "tool-call") calls.push(record.call);
      if (record.type !== "usage" && record.type !== "cost") isAnswered = record.type === "answer";
    }
  }
  // A transcript is written a moment late. Once it has the answer, it has every call.
  const bookmark: Bookmark = { offset: start.offset, recentIds: [] };
  read(transcript, bookmark);
  for (let poll = 0; poll < POLLS && !isAnswered; poll++) {
    await sleep(POLL_MILLISECONDS);
    read(transcript, bookmark);
  }
  for (const each of transcript.format.subagents?.(transcript.file, start.at) ?? []) read(each);
  return calls;
}

/**
 * The project's root in each worktree that this turn's calls may have changed, as opposed to another
 * session's. With no transcript to tell by, that is every one.
 */
export async function findWorkedRoots(
  { input, platform }: HookContext,
  start: TurnStart,
  worktrees: Worktree[],
  world: World,
): Promise<string[]> {
  const file = input.transcript;
  if (worktrees.length === 1 || !file || !existsSync(file))
    return worktrees.map(({ root }) => root);

  const roots = new Set<string | undefined>();
  for (const call of await readTurnCalls({ file, format: ADAPTERS[platform].transcript }, start)) {
    const placed = { ...call, cwd: resolve(start.cwd, call.cwd) };
    const paths = [...new Set(tryOrUndefined(() => listReachedPaths(placed, world)))];
    for (const path of paths.filter(isKnown))
      roots.add(await findRootHolding(path, worktrees, world));
    if (paths.every(isKnown)) continue;
    // Where a path comes from a variable, a linked worktree's name anywhere in the call counts.
    const words = JSON.stringify(call.input).split(/[^\p{L}\p{N}_.@+-]+/u);
    for (const { top, root } of worktrees) if (words.includes(basename(top))) roots.add(root);
  }
  return [...roots].filter((root) => root !== undefined);
}
