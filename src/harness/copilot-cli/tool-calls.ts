import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { isMcpAct, toMcpCall } from "../mcp/servers.ts";
import type { ToolAction } from "../scripted-model/scripted-model.ts";

export interface FunctionCall {
  name: string;
  input: object;
}

const AGENT_TYPES = { general: "general-purpose", explore: "explore", plan: undefined };

function editCall(path: string, from: string, to: string): FunctionCall {
  return { name: "edit", input: { path, old_str: from, new_str: to } };
}

/**
 * `create` neither replaces a file nor makes a folder. A model would run `mkdir` first, but that
 * could be what a rule refuses, so the folder is made here.
 */
function writeCall(path: string, content: string): FunctionCall {
  if (existsSync(path)) return editCall(path, readFileSync(path, "utf8"), content);
  mkdirSync(dirname(path), { recursive: true });
  return { name: "create", input: { path, file_text: content } };
}

/** Converts a scripted action to a Copilot CLI tool call. */
export function toCall(action: ToolAction, task: string, project: string): FunctionCall {
  const path = (relative: string): string => join(project, relative);
  if ("shell" in action) {
    // By default a command moves to the background after 30 seconds.
    const input = { command: action.shell, description: "Run it", initial_wait: 120 };
    return { name: process.platform === "win32" ? "powershell" : "bash", input };
  }
  if ("read" in action) return { name: "view", input: { path: path(action.read) } };
  if ("write" in action) return writeCall(path(action.write), action.content);
  if ("edit" in action) return editCall(path(action.edit), action.from, action.to);
  if ("search" in action) {
    const input = { pattern: action.search, paths: path(action.in), output_mode: "content" };
    return { name: "grep", input };
  }
  if ("subagent" in action) {
    const agent = { agent_type: AGENT_TYPES[action.subagent], name: "helper", mode: "sync" };
    return { name: "task", input: { ...agent, description: "A task", prompt: task } };
  }
  if (!isMcpAct(action)) throw new Error("Copilot CLI does not mend a call.");
  const { server, tool, input } = toMcpCall(action, project);
  return { name: `${server}-${tool}`, input };
}

/** Whether `tools`, the tool names in a request, include one for the action. */
export function supportsAction(action: ToolAction, tools: (string | undefined)[]): boolean {
  if ("mended" in action || ("subagent" in action && !AGENT_TYPES[action.subagent])) return false;
  return tools.includes("write" in action ? "create" : toCall(action, "", "").name);
}
