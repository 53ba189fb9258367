// Before 0.172.0, Codex leaves a command's `workdir` out of the hook's input, so it is read from the
// transcript: https://github.com/openai/codex/issues/32360
import { statSync } from "node:fs";
import { resolve } from "node:path";
import { isObject, type JsonObject, stringAt, tryParseJson } from "../../system/json.ts";
import { tryOrUndefined } from "../../system/try-or-undefined.ts";
import { parseObjectLine, readLines } from "../../transcript/lines.ts";
import { listNestedCalls, listStrings, SCRIPT_TOOL, STILL_RUNNING } from "./code-mode.ts";

/** How much of the transcript's end is read first. Most turns are shorter. */
const TAIL_BYTES = 1 << 19;
/** A line's type and its payload's type are within this many bytes of its start. */
const HEAD_BYTES = 200;

/** What the transcript says of the current turn. */
interface Turn {
  cwd?: string;
  /** The arguments of the call, if the model made it directly. */
  directArguments?: string;
  /** The scripts that may still be running, by their call's id. */
  scripts: Map<string, string>;
}

function addItem(turn: Turn, item: JsonObject, callId: string): void {
  const id = stringAt(item, "call_id") ?? "";
  if (item.type === "function_call" && id === callId)
    turn.directArguments = stringAt(item, "arguments");
  if (item.type === "custom_tool_call" && item.name === SCRIPT_TOOL)
    turn.scripts.set(id, stringAt(item, "input") ?? "");
  const [status] = [item.output].flat();
  const text = typeof status === "string" ? status : (stringAt(status, "text") ?? "");
  if (text.startsWith("Script ") && !text.startsWith(STILL_RUNNING)) turn.scripts.delete(id);
}

function readTurn(transcript: string, callId: string, bytes = TAIL_BYTES): Turn {
  const offset = Math.max(0, statSync(transcript).size - bytes);
  const turn: Turn = { scripts: new Map() };
  for (const line of readLines(transcript, offset)) {
    const head = line.bytes.toString("latin1", 0, HEAD_BYTES);
    if (!/"(?:turn_context|function_call|custom_tool_call(?:_output)?)"/.test(head)) continue;
    const { type, payload } = parseObjectLine(line) ?? {};
    if (type === "turn_context") turn.cwd = stringAt(payload, "cwd");
    else if (isObject(payload)) addItem(turn, payload, callId);
  }
  return turn.cwd || offset === 0 ? turn : readTurn(transcript, callId, bytes * 8);
}

/** Where a script may run a command. A computed `workdir` may be any folder that the script names. */
function findInScript(script: string, command: string, cwd: string): string[] {
  const inputs = listNestedCalls(script)
    .filter(({ name }) => name === "exec_command" || name === "shell_command")
    .map(({ input }) => (isObject(input) ? input : { workdir: null }));
  const isFolder = (text: string): boolean =>
    tryOrUndefined(() => statSync(resolve(cwd, text)).isDirectory()) ?? false;
  return inputs
    .filter((input) => (input.cmd ?? input.command ?? command) === command)
    .flatMap(({ workdir = "." }) =>
      typeof workdir === "string" ? [workdir] : [".", ...listStrings(script).filter(isFolder)],
    );
}

/**
 * The folders in which a command may be about to run. There is one, unless a script leaves it open.
 * `cwd` is the folder in the hook's input.
 */
export function findWorkdirs(
  transcript: string,
  callId: string,
  command: string,
  cwd: string,
): string[] {
  // An ephemeral session keeps no transcript.
  const turn = tryOrUndefined(() => readTurn(transcript, callId));
  const isAppliedAlready = turn?.cwd !== undefined && turn.cwd !== cwd;
  if (!turn || isAppliedAlready) return [cwd];
  const workdirs = turn.directArguments
    ? [stringAt(tryParseJson(turn.directArguments), "workdir") ?? "."]
    : [...turn.scripts.values()]
        .map((script) => findInScript(script, command, cwd))
        .findLast(({ length }) => length > 0);
  return [...new Set((workdirs ?? ["."]).map((workdir) => resolve(cwd, workdir)))];
}
