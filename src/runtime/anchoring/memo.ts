import { readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { stateFolder } from "../../system/user-folders.ts";
import { foldCacheFolder } from "../../transcript/cached-fold.ts";
import { fileNameFor, readState, writeState } from "../../transcript/state-file.ts";
import type { HookContext } from "../hook-context.ts";

const KEPT_FOR_MS = 30 * 24 * 60 * 60 * 1000;

/** The report that this turn's answer must hold. */
export interface DueReport {
  report: string;
  sentBack: boolean;
  /** How many answers the transcript held when it was asked for. */
  answersBefore: number;
}

/** State that one install's hooks share within a session. They all work without it. */
export interface Memo {
  /**
   * The prompt count. The transcript is written late, so its count is used only when this is lost.
   */
  prompts?: number;
  /** The hash of the policy that the model was handed last. */
  shown?: string;
  /**
   * The compaction count when the prompt hook last sent the policy because a re-anchor was missed.
   */
  madeUpAt?: number;
  /** The session has started, or started over, since the last prompt. */
  justStarted?: boolean;
  /** The warnings that the person has seen since the session started, or started over. */
  told?: string[];
  due?: DueReport;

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
export function removeIdleSessions(): void {
  for (const folder of [sessionsFolder(), foldCacheFolder()]) {
    try {
      for (const path of readdirSync(folder).map((name) => join(folder, name))) {
        if (Date.now() - statSync(path).mtimeMs > KEPT_FOR_MS) rmSync(path, { recursive: true });
      }
    } catch {
      // The folder does not exist yet, or another session is cleaning it at the same time.
    }
  }
}
