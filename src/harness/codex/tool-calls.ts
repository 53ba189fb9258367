import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { shellQuote } from "../../system/shell-quote.ts";
import { MAIL_SERVER } from "../mcp/servers.ts";
import type { ToolAct } from "../scripted-model/scripted-model.ts";

/** An output item of the Responses API, less its ids. */
export type Call =
  | { type: "function_call"; name: string; namespace?: string; arguments: string }
  | { type: "custom_tool_call"; name: string; input: string };

export const AGENTS = "multi_agent_v1";
const AGENT_TYPES = { general: "default", explore: "explorer", plan: undefined };

export function functionCall(name: string, input: object, namespace?: string): Call {
  return { type: "function_call", name, namespace, arguments: JSON.stringify(input) };
}

/** A line that starts by changing folder is sent as Codex's models send it, with a `workdir`. */
function shell(line: string): Call {
  const [, workdir, cmd = line] = /^cd ([\w./-]+) && ([^;|\n]+)$/.exec(line) ?? [];
  return functionCall("exec_command", { cmd, workdir, yield_time_ms: 30_000 });
}

const signed = (sign: string, text: string): string[] =>
  text
    .replace(/\n$/, "")
    .split("\n")
    .map((line) => `${sign}${line}`);

function patch(...lines: string[]): Call {
  const input = ["*** Begin Patch", ...lines, "*** End Patch", ""].join("\n");
  return { type: "custom_tool_call", name: "apply_patch", input };
}

/** A patch replaces whole lines, so an edit takes in the rest of those that it touches. */
function edit(path: string, from: string, to: string): Call {
  const text = existsSync(path) ? readFileSync(path, "utf8") : "";
  const at = text.indexOf(from);
  const before = at === -1 ? "" : (text.slice(0, at).split("\n").at(-1) ?? "");
  const after = at === -1 || from.endsWith("\n") ? "" : text.slice(at + from.length).split("\n")[0];
  const sides = [signed("-", `${before}${from}${after}`), signed("+", `${before}${to}${after}`)];
  return patch(`*** Update File: ${path}`, "@@", ...sides.flat());
}

/** The tool call by which Codex's model does something. It reads and searches in the shell. */
export function toCall(act: ToolAct, task: string, project: string): Call {
  const path = (relative: string): string => join(project, relative);
  if ("shell" in act) return shell(act.shell);

  if ("read" in act) return shell(`cat ${shellQuote(path(act.read))}`);
  if ("search" in act)
    return shell(`grep -rE ${shellQuote(act.search)} ${shellQuote(path(act.in))}`);
  if ("write" in act) return patch(`*** Add File: ${path(act.write)}`, ...signed("+", act.content));
  if ("edit" in act) return edit(path(act.edit), act.from, act.to);
  if ("mail" in act) {
    return functionCall(
      act.mail,
      { subject: act.subject, body: act.body },
      `mcp__${act.server ?? MAIL_SERVER}`,
    );
  }
  const input = { message: task, agent_type: AGENT_TYPES[act.subagent] };
  return functionCall("spawn_agent", input, AGENTS);
}

/** Whether Codex has a way to do this. It runs the tools that it leaves out of a request, too. */
export function offers(act: ToolAct): boolean {
  return !("subagent" in act) || AGENT_TYPES[act.subagent] !== undefined;
}
