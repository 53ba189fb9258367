// The transcript's events for the calls inside code mode scripts. Newer releases record each call that
// ran. A refused call, and on older releases any call, shows only in the script and its result.
import { fileURLToPath } from "node:url";
import type { ToolCall } from "../../model/tool-call.ts";
import { isObject, type Json, type JsonObject, stringAt, tryParseJson } from "../../system/json.ts";
import { tryOrUndefined } from "../../system/try-or-undefined.ts";
import type { TranscriptEvent } from "../../transcript/records.ts";
import { textList } from "../tool-input.ts";
import { listNestedCalls, type NestedCall, STILL_RUNNING } from "./code-mode.ts";
import { parseModelCall } from "./tool-call.ts";

/** The start of the result of a call that a hook or the person stopped. */
export const STOPPED = /^(?:[\w ]+ blocked by PreToolUse hook|.{0,80}rejected by user)/;
const SCRIPT_ERROR = /^Script error:\n/;
const SCRIPT_END = /^Script (?:completed|failed|terminated)/;
/** Older releases end a refusal with the command or the tool that it is about. */
const REFUSED_CALL = /\. (?:Command|Tool): ([\s\S]*)$/;

/** A script that has not ended. `calls` are those not yet seen to run, and `texts` its results so far. */
type OpenScript = { id: string; calls: NestedCall[]; texts: string[]; hasYielded?: boolean };

/** What is remembered from one line of a transcript to the next. */
export type ScriptMemory = { recordsRuns?: boolean; scripts?: OpenScript[] };

interface Results {
  refusals: string[];
  exitCodes: number[];
}

/** A call's command, or else its tool's name. */
function identify({ name, input }: NestedCall): string {
  return stringAt(input, "cmd") ?? stringAt(input, "command") ?? name;
}

function callEvents(
  callId: string,
  call: ToolCall,
  failure?: { text: string; stopped: boolean },
): TranscriptEvent[] {
  const called: TranscriptEvent = { type: "tool-call", callId, call };
  return failure ? [called, { type: "tool-failure", callId, ...failure }] : [called];
}

const FAILURE = { text: "", stopped: false };

/** Notes the calls of a script that starts. */
export function startScript(memory: ScriptMemory, id: string, script: string): void {
  memory.scripts = [...(memory.scripts ?? []), { id, calls: listNestedCalls(script), texts: [] }];
}

function toNestedCall(item: JsonObject): NestedCall | undefined {
  if (item.type === "FileChange") return { name: "apply_patch", input: null };
  if (item.type === "McpToolCall") {
    return {
      name: `mcp__${item.server}__${item.tool}`.replace(/\W/g, "_"),
      input: item.arguments ?? null,
    };
  }
  if (item.type !== "CommandExecution") return undefined;
  const cwd = stringAt(item, "cwd") ?? ".";
  const workdir = tryOrUndefined(() => fileURLToPath(cwd)) ?? cwd;
  return { name: "exec_command", input: { cmd: textList(item, "command").at(-1) ?? "", workdir } };
}

/** The events for the record of a finished item, if it is a call from a script. */
export function recordedRunEvents(memory: ScriptMemory, item: JsonObject): TranscriptEvent[] {
  const id = stringAt(item, "id") ?? "";
  const ran = id.startsWith("exec-") && item.status !== "declined" && toNestedCall(item);
  if (!ran) return [];
  const waiting = memory.scripts?.flatMap(({ calls }) => calls) ?? [];
  // A call whose command is computed has only its tool's name to go by.
  const done =
    waiting.find((call) => identify(call) === identify(ran)) ??
    waiting.find((call) => identify(call) === ran.name);
  for (const script of memory.scripts ?? [])
    script.calls = script.calls.filter((call) => call !== done);
  return callEvents(
    id,
    parseModelCall(ran.name, ran.input),
    item.status === "failed" ? FAILURE : undefined,
  );
}

/** Looks through what a script printed, but not into a command's own output. */
function addResults(results: Results, value: Json): void {
  if (typeof value === "string") {
    const text = value.replace(SCRIPT_ERROR, "").replace(/^Error: /, "");
    if (STOPPED.test(text)) results.refusals.push(text);
  } else if (isObject(value) && "output" in value) {
    results.exitCodes.push(Number(value.exit_code ?? 0));
  } else if (typeof value === "object" && value !== null) {
    for (const inner of Object.values(value)) addResults(results, inner);
  }
}

function endEvents({ id, calls, texts }: OpenScript, recordsRuns: boolean): TranscriptEvent[] {
  const results: Results = { refusals: [], exitCodes: [] };
  for (const text of texts) addResults(results, tryParseJson(text) ?? text);

  const refusals = new Map<NestedCall, string>();
  for (const text of results.refusals) {
    const named = REFUSED_CALL.exec(text)?.[1];
    const isIt = (call: NestedCall): boolean =>
      named === undefined || named === identify(call) || named === call.input;
    const call = calls.find((each) => !refusals.has(each) && isIt(each));
    refusals.set(call ?? { name: "exec_command", input: { cmd: named ?? null } }, text);
  }

  // A refusal that the script does not catch ends it.
  const wasEnded = SCRIPT_ERROR.test(texts.at(-1) ?? "") && refusals.size > 0;
  const last = wasEnded ? calls.findLastIndex((call) => refusals.has(call)) : -1;
  const reached = last === -1 ? calls : calls.slice(0, last + 1);
  const tried = new Set([...(recordsRuns ? [] : reached), ...refusals.keys()]);
  return [...tried].flatMap((nested, index) => {
    const call = parseModelCall(nested.name, nested.input);
    const text = refusals.get(nested);
    if (text !== undefined) return callEvents(`${id}#${index}`, call, { text, stopped: true });
    const hasFailed = call.tool === "Bash" && results.exitCodes.shift();
    return callEvents(`${id}#${index}`, call, hasFailed ? FAILURE : undefined);
  });
}

/**
 * The events for a tool's result, or undefined if it is not a script's. The rest of a script's results
 * come under the id of a `wait` call.
 */
export function scriptResultEvents(
  memory: ScriptMemory,
  callId: string,
  texts: string[],
): TranscriptEvent[] | undefined {
  const [status = ""] = texts;
  const [isRunning, hasEnded] = [status.startsWith(STILL_RUNNING), SCRIPT_END.test(status)];
  const script =
    memory.scripts?.find(({ id }) => id === callId) ??
    memory.scripts?.findLast(({ hasYielded }) => hasYielded && (isRunning || hasEnded));
  if (!script) return undefined;
  script.texts.push(...texts);
  script.hasYielded ||= isRunning;
  if (!hasEnded) return [];
  memory.scripts = memory.scripts?.filter((each) => each !== script);
  return endEvents(script, memory.recordsRuns ?? false);
}

/** The events for the scripts that a turn leaves running. One that never gave a result is dropped. */
export function turnEndEvents(memory: ScriptMemory): TranscriptEvent[] {
  const yielded = memory.scripts?.filter(({ hasYielded }) => hasYielded) ?? [];
  memory.scripts = [];
  return yielded.flatMap((script) => endEvents(script, memory.recordsRuns ?? false));
}
