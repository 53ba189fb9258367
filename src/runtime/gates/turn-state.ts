import type { Turn } from "../../kinds/gate/turn-end.ts";
import type { Rule } from "../../model/policy.ts";
import { isObject, stringAt } from "../../system/json.ts";
import type { HookContext } from "../hook-context.ts";
import { fileSize } from "./gate-files.ts";
import { readSessionState, writeSessionState } from "./session-state.ts";

/** Where and when the current turn began. */
export interface TurnStart {
  cwd: string;
  /** In milliseconds since 1970. */
  at: number;
  /** The transcript's size then. */
  offset: number;
}

export function writeTurnStart(context: HookContext): void {
  const { cwd, transcript } = context.input;
  const offset = transcript ? fileSize(transcript) : 0;
  writeSessionState(context, "start", { cwd, at: Date.now(), offset });
}

export function readTurnStart(context: HookContext): TurnStart | undefined {
  const stored = readSessionState(context, "start");
  const cwd = stringAt(stored, "cwd");
  return cwd ? { cwd, at: Number(stored.at), offset: Number(stored.offset) } : undefined;
}

/** Returns false if it could not be written. */
export function writeTurn(context: HookContext, rule: Rule, turn: Turn): boolean {
  return writeSessionState(context, `turn-${rule.id}`, { ...turn });
}

/** A rule's state in this turn. A single stored `baseline` is that of `root`. */
export function readTurn(context: HookContext, rule: Rule, root: string): Turn {
  const { baseline, baselines, retries } = readSessionState(context, `turn-${rule.id}`);
  const entries = Object.entries(isObject(baselines) ? baselines : { [root]: baseline });
  return {
    baselines: Object.fromEntries(
      entries.flatMap(([key, hash]) => (hash ? [[key, `${hash}`]] : [])),
    ),
    retries: Number(retries ?? 0),
  };
}
