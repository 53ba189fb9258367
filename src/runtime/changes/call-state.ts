import { existsSync, rmSync } from "node:fs";
import { changesFiles } from "../../kinds/gate/files/targets.ts";
import { type ParsedCall, parseCall } from "../../kinds/gate/parsed-call.ts";
import { gitSubcommand, isReadOnly } from "../../kinds/gate/read-only.ts";
import type { World } from "../../kinds/gate/world.ts";
import type { Rule } from "../../model/policy.ts";
import type { ShellCommand } from "../../shell/line.ts";
import { tryReadJson } from "../../system/json-file.ts";
import { writeRegularFile } from "../../system/regular-files.ts";
import { fileNameFor } from "../../transcript/state-file.ts";
import { writeGateFile } from "../gates/gate-files.ts";
import { sessionFile } from "../gates/state-paths.ts";
import type { HookContext } from "../hook-context.ts";
import type { Snapshot } from "./snapshot.ts";

/** What is noted before a call. */
export interface CallState {
  schema: 1;
  /** The `ruleKey` of each rule that was looked at, since a branch switch may bring others. */
  rules: string[];
  snapshots: Snapshot[];
  /** The file that holds it until the call has been compared. */
  file?: string;
}

export const ruleKey = ({ id, kind, params }: Rule): string => JSON.stringify([id, kind, params]);

/** A script may be called `test`, an awk program may write, and a push runs the repository's hooks. */
function onlyReads(command: ShellCommand): boolean {
  const { word, program } = command;
  return (
    isReadOnly(command) &&
    word === program &&
    program !== "awk" &&
    gitSubcommand(command) !== "push"
  );
}

/** The call, if it is a shell or MCP call that may change a file. The gate sees all that a file tool does. */
export function parseWatchedCall(
  { input: { call } }: HookContext,
  world: World,
): ParsedCall | undefined {
  if (call?.tool.startsWith("mcp__")) return parseCall(call, world);
  if (!call?.actions.some(({ type }) => type === "shell")) return undefined;
  const parsed = parseCall(call, world);
  const onlyLooks =
    parsed.line.doubts.size === 0 && parsed.line.commands.every(onlyReads) && !changesFiles(parsed);
  return onlyLooks ? undefined : parsed;
}

function stateFile({ input, compiled }: HookContext, name: string): string {
  return sessionFile(input.session, `${compiled.scope}.before-${name}.json`);
}

/** The input is only hashed for the name, because it may hold a secret. */
function callFile(context: HookContext): string {
  const { callId, call } = context.input;
  return stateFile(
    context,
    callId ?? fileNameFor(JSON.stringify(call?.input ?? "")).replace(/.*-/, ""),
  );
}

function readCallState(file: string): CallState | undefined {
  const stored = tryReadJson(file) as CallState | undefined;
  return stored?.schema === 1 ? stored : undefined;
}

/** What was noted before the session's latest call. */
export function readLatestCallState(context: HookContext): CallState | undefined {
  return readCallState(stateFile(context, "latest"));
}

/** Throws if it cannot be written. */
export function writeCallState(context: HookContext, state: CallState): void {
  const text = JSON.stringify({ ...state, file: callFile(context) });
  if (!writeGateFile(stateFile(context, "latest"), text, "write"))
    throw new Error("the gates' state cannot be written");
  writeRegularFile(callFile(context), text, "write");
}

/** Returns and deletes what was noted before this call. */
export function takeCallState(context: HookContext): CallState | undefined {
  const own = callFile(context);
  // Where calls have no id, another hook may have rewritten the input that names the file.
  const file =
    context.input.callId || existsSync(own) ? own : (readLatestCallState(context)?.file ?? own);
  const state = readCallState(file);
  if (state) context.caller.onceAnswered(() => rmSync(file, { force: true }));
  return state;
}
