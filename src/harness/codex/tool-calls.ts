import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { SCRIPT_TOOL } from "../../platforms/codex/code-mode.ts";
import { shellQuote } from "../../system/shell-quote.ts";
import { isMcpAct, toMcpCall } from "../mcp/servers.ts";
import type { ToolAction } from "../scripted-model/scripted-model.ts";

/** An output item of the Responses API, without its ids. */
export type Call =
  | { type: "function_call"; name: string; namespace?: string; arguments: string }
  | { type: "custom_tool_call"; name: string; input: string };

export function functionCall(name: string, input: object, namespace?: string): Call {
  return { type: "function_call", name, namespace, arguments: JSON.stringify(input) };
}

/** A line that starts with `cd` is sent with a `workdir` instead, as Codex's models send it. */
function shellCall(line: string): Call {
  const [, workdir, cmd = line] = /^cd ([\w./-]+) && ([^;|\n]+)$/.exec(line) ?? [];
  return functionCall("exec_command", { cmd, workdir, yield_time_ms: 30_000 });
}

const prefixLines = (prefix: string, text: string): string[] =>
  text
    .replace(/\n$/, "")
    .split("\n")
    .map((line) => `${prefix}${line}`);

function patchCall(...lines: string[]): Call {
  const input = ["*** Begin Patch", ...lines, "*** End Patch", ""].join("\n");
  return { type: "custom_tool_call", name: "apply_patch", input };
}

/**
 * A patch replaces whole lines, so the edit is extended to the start and end of the lines it
 * touches.
 */
function editCall(path: string, from: string, to: string): Call {
  const text = existsSync(path) ? readFileSync(path, "utf8") : "";
  const at = text.indexOf(from);
  const before = at === -1 ? "" : (text.slice(0, at).split("\n").at(-1) ?? "");
  const after = at === -1 || from.endsWith("\n") ? "" : text.slice(at + from.length).split("\n")[0];
  const sides = [
    prefixLines("-", `${before}${from}${after}`),
    prefixLines("+", `${before}${to}${after}`),
  ];
  return patchCall(`*** Update File: ${path}`, "@@", ...sides.flat());
}

/** Converts a scripted action to a Codex tool call. Reads and searches become shell commands. */
export function toCall(action: Exclude<ToolAction, { subagent: string }>, project: string): Call {
  const path = (relative: string): string => join(project, relative);
  if ("shell" in action) return shellCall(action.shell);

  if ("read" in action) return shellCall(`cat ${shellQuote(path(action.read))}`);
  if ("search" in action)
    return shellCall(`grep -rE ${shellQuote(action.search)} ${shellQuote(path(action.in))}`);
  if ("write" in action)
    return patchCall(`*** Add File: ${path(action.write)}`, ...prefixLines("+", action.content));
  if ("edit" in action) return editCall(path(action.edit), action.from, action.to);
  if (!isMcpAct(action)) throw new Error("Codex does not mend a call.");
  const { server, tool, input } = toMcpCall(action, project);
  return functionCall(tool, input, `mcp__${server}`);
}

/** The same call as a model in code mode makes it: inside a script that prints its result. */
export function inScript(call: Call): Call {
  const [name, input] =
    call.type === "custom_tool_call"
      ? [call.name, JSON.stringify(call.input)]
      : [call.namespace ? `${call.namespace}__${call.name}` : call.name, call.arguments];
  const script = `text(await tools.${name.replace(/\W/g, "_")}(${input}));`;
  return { type: "custom_tool_call", name: SCRIPT_TOOL, input: script };
}
