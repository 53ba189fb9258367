import { readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { stateFolder } from "../../system/user-folders.ts";
import { foldCacheFolder } from "../../transcript/cached-fold.ts";
import { fileNameFor, readState, writeState } from "../../transcript/state-file.ts";
import type { HookContext } from "../hook-context.ts";

const KEPT_FOR_MS = 30 * 24 * 60 * 60 * 1000;

/** The report that this turn's answer must hold. */
export interface Due {
  report: string;
  sentBack: boolean;
  /** How many answers the transcript held when it was asked for. */
  answersBefore: number;
}

/** What one install's hooks tell each other within a session. They all work without it. */
export interface Memo {
  /** The transcript is written late, so it counts prompts only when this is lost. */
  prompts?: number;
  /** The hash of the policy that the model was handed last. */
  shown?: string;
  /** The count of compactions when a prompt last made up for a re-anchor that did not come. */
  madeUpAt?: number;
  /** The session has started, or started over, since the last prompt. */
  justStarted?: boolean;
  /** The warnings that the person has seen since then. */
  told?: string[];
  due?: Due;

  misses?: number;
}

const sessionsFolder = (): string => join(stateFolder(), "sessions");

/** Where a session's memos and claims are kept. */
export const sessionFolder = (session: string): string =>
  join(sessionsFolder(), fileNameFor(session));

const memoFile = ({ input, installFolder }: HookContext): string =>
  join(sessionFolder(input.session), `${fileNameFor(installFolder)}.json`);

export const readMemo = (context: HookContext): Memo => readState<Memo>(memoFile(context)) ?? {};

/** False when the state folder cannot be written. */
export const writeMemo = (context: HookContext, memo: Memo): boolean =>
  writeState(memoFile(context), memo);

/** Removes the state of sessions that have long been idle. Their transcripts can rebuild it. */
export function forgetIdleSessions(): void {
  for (const folder of [sessionsFolder(), foldCacheFolder()]) {
    try {
      for (const path of readdirSync(folder).map((name) => join(folder, name))) {
        if (Date.now() - statSync(path).mtimeMs > KEPT_FOR_MS) rmSync(path, { recursive: true });
      }
    } catch {
      // Nothing is there yet, or another session is tidying up too.
    }
  }
}
