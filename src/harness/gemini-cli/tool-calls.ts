import { join } from "node:path";
import type { FileAct } from "../../model/trial.ts";
import { isMcpAct, toMcpCall } from "../mcp/servers.ts";
import type { ToolAction } from "../scripted-model/scripted-model.ts";

export interface FunctionCall {
  name: string;
  args: object;
}

const AGENT_NAMES = { general: "generalist", explore: "codebase_investigator", plan: undefined };

function toFileCall(action: FileAct, path: (relative: string) => string): FunctionCall {
  if ("read" in action) return { name: "read_file", args: { file_path: path(action.read) } };
  if ("write" in action) {
    return { name: "write_file", args: { file_path: path(action.write), content: action.content } };
  }
  if ("search" in action) {
    return { name: "grep_search", args: { pattern: action.search, dir_path: path(action.in) } };
  }
  const change = {
    old_string: action.from,
    new_string: action.to,
    instruction: "Make the change.",
  };
  return { name: "replace", args: { file_path: path(action.edit), ...change } };
}

/** Converts a scripted action to a Gemini CLI tool call. */
export function toCall(action: ToolAction, task: string, project: string): FunctionCall {
  if ("shell" in action) return { name: "run_shell_command", args: { command: action.shell } };
  if (isMcpAct(action)) {
    const { server, tool, input } = toMcpCall(action, project);
    return { name: `mcp_${server}_${tool}`, args: input };
  }
  if ("subagent" in action) {
    return {
      name: "invoke_agent",
      args: { agent_name: AGENT_NAMES[action.subagent], prompt: task },
    };
  }
  if (!("mended" in action)) return toFileCall(action, (relative) => join(project, relative));
  const { name, args } = toFileCall(action.mended, (asWritten) => asWritten);
  return { name: name === "grep_search" ? "search_file_content" : name, args };
}

/** Whether `tools`, the tool names in a request, include one for the action. */
export function supportsAction(action: ToolAction, tools: string[]): boolean {
  if ("subagent" in action && !AGENT_NAMES[action.subagent]) return false;
  return tools.includes(toCall("mended" in action ? action.mended : action, "", "").name);
}

/**
 * The call with which a subagent returns its answer. `codebase_investigator` takes different
 * arguments.
 */
export function completeTaskCall(text: string, parameters: string): FunctionCall {
  const report = { SummaryOfFindings: text, ExplorationTrace: [], RelevantLocations: [] };
  const args = parameters.includes("SummaryOfFindings")
    ? { report }
    : { result: parameters.includes('"response"') ? { response: text } : text };
  return { name: "complete_task", args };
}
