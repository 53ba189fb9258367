import type { ToolCall } from "../model/tool-call.ts";
import type { JsonObject } from "../system/json.ts";

/** The CLI replaced the conversation with a summary. A figure is absent unless the CLI gave it. */
export interface Compaction {
  trigger: "auto" | "manual" | "unknown";
  tokensBefore?: number;
  tokensAfter?: number;
}

/** Something that happened in the main conversation, independent of the platform. */
export type TranscriptEvent =
  /** Where, and on which release, the conversation runs. It may repeat. */
  | { type: "session"; id?: string; cwd?: string; cliVersion?: string }
  | { type: "prompt"; text: string }
  | { type: "answer"; text: string }
  /** The person cut the turn short. */
  | { type: "interruption" }
  | { type: "tool-call"; callId: string; call: ToolCall }
  /** `stopped`: a hook, a permission rule or the person did not let it run. Else it ran and failed. */
  | { type: "tool-failure"; callId: string; text: string; stopped: boolean }
  /**
   * What one session-start or prompt hook handed the model, exactly. `restore` trusts this, so a
   * format gives it only for a record that the CLI itself wrote for a hook.
   */
  | { type: "hook-context"; text: string }
  /** A stop hook sent the agent back. */
  | { type: "sent-back"; reason: string }
  /** The text of a file that the CLI itself read from disk and handed the model. */
  | { type: "instructions"; text: string }
  /** `keptLines`: the ids of the recent lines that stay in the context beside the summary. */
  | ({ type: "compaction"; keptLines?: string[] } & Compaction)
  /** The summary with which the preceding compaction replaced the conversation. */
  | { type: "summary"; text: string }
  /** The size of the context after a model call. */
  | { type: "usage"; contextTokens: number }
  /** The CLI's own total for the session. */
  | { type: "cost"; usd: number };

export type TranscriptRecord = TranscriptEvent & {
  /** An ISO time. */
  at?: string;
};

/** A platform's transcript: a file with one JSON object a line. */
export interface TranscriptFormat {
  /** Whether this line shows that the file is in this format. */
  recognises(line: JsonObject): boolean;
  /** Empty for a line of an unknown type. Never throws. */
  parseRecords(line: JsonObject): TranscriptRecord[];
  /** Where a CLI may write a line twice, the id by which the repeat is dropped. */
  lineId?(line: JsonObject): string | undefined;
  /** Where a CLI writes a run of old lines again: whether this line starts such a run, or is in it. */
  copiesFollow?(line: JsonObject, wasCopying: boolean): boolean;
  /** Whether this release records every instruction file and hook text that the model is handed. */
  recordsAllContext?(cliVersion: string): boolean;
  /** The transcripts of a session's subagents that were written to after a time, in milliseconds. */
  subagents?(file: string, since: number): Transcript[];
  /** True for a line that is sure to hold no record, which saves parsing the bulk of a file. */
  skips?(line: Buffer): boolean;
  /**
   * The files that may be this project's transcripts. The caller confirms each by its `session`
   * record.
   */
  candidates(project: string, home: string, env: NodeJS.ProcessEnv): string[];
}

export interface Transcript {
  file: string;
  format: TranscriptFormat;
}
