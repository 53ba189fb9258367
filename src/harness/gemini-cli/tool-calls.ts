import { join } from "node:path";
import { MAIL_SERVER } from "../mcp/servers.ts";
import type { ToolAction } from "../scripted-model/scripted-model.ts";

export interface FunctionCall {
  name: string;
  args: object;
}

const AGENT_NAMES = { general: "generalist", explore: "codebase_investigator", plan: undefined };

/** Converts a scripted action to a Gemini CLI tool call. */
export function toCall(action: ToolAction, task: string, project: string): FunctionCall {
  const path = (relative: string): string => join(project, relative);
  if ("shell" in action) return { name: "run_shell_command", args: { command: action.shell } };

  if ("read" in action) return { name: "read_file", args: { file_path: path(action.read) } };
  if ("write" in action) {
    return { name: "write_file", args: { file_path: path(action.write), content: action.content } };
  }
  if ("edit" in action) {
    const change = {
      old_string: action.from,
      new_string: action.to,
      instruction: "Make the change.",
    };
    return { name: "replace", args: { file_path: path(action.edit), ...change } };
  }
  if ("search" in action) {
    return { name: "grep_search", args: { pattern: action.search, dir_path: path(action.in) } };
  }
  if ("mail" in action) {
    return {
      name: `mcp_${action.server ?? MAIL_SERVER}_${action.mail}`,
      args: { subject: action.subject, body: action.body },
    };
  }
  return { name: "invoke_agent", args: { agent_name: AGENT_NAMES[action.subagent], prompt: task } };
}

/** Whether `tools`, the tool names in a request, include one for the action. */
export function supportsAction(action: ToolAction, tools: string[]): boolean {
  if ("subagent" in action && !AGENT_NAMES[action.subagent]) return false;
  return tools.includes(toCall(action, "", "").name);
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
