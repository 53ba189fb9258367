import { join } from "node:path";
import { MAIL_SERVER } from "../mcp/servers.ts";
import type { ToolAct } from "../scripted-model/scripted-model.ts";

export interface FunctionCall {
  name: string;
  args: object;
}

const AGENTS = { general: "generalist", explore: "codebase_investigator", plan: undefined };

/** The tool call by which Gemini CLI's model does something. */
export function toCall(act: ToolAct, task: string, project: string): FunctionCall {
  const path = (relative: string): string => join(project, relative);
  if ("shell" in act) return { name: "run_shell_command", args: { command: act.shell } };

  if ("read" in act) return { name: "read_file", args: { file_path: path(act.read) } };
  if ("write" in act) {
    return { name: "write_file", args: { file_path: path(act.write), content: act.content } };
  }
  if ("edit" in act) {
    const change = { old_string: act.from, new_string: act.to, instruction: "Make the change." };
    return { name: "replace", args: { file_path: path(act.edit), ...change } };
  }
  if ("search" in act) {
    return { name: "grep_search", args: { pattern: act.search, dir_path: path(act.in) } };
  }
  if ("mail" in act) {
    return {
      name: `mcp_${act.server ?? MAIL_SERVER}_${act.mail}`,
      args: { subject: act.subject, body: act.body },
    };
  }
  return { name: "invoke_agent", args: { agent_name: AGENTS[act.subagent], prompt: task } };
}

/** Whether a request that names these tools has one for the act. */
export function offers(act: ToolAct, tools: string[]): boolean {
  if ("subagent" in act && !AGENTS[act.subagent]) return false;
  return tools.includes(toCall(act, "", "").name);
}

/** How a subagent gives its answer. The investigator's has a shape of its own. */
export function completion(text: string, parameters: string): FunctionCall {
  const report = { SummaryOfFindings: text, ExplorationTrace: [], RelevantLocations: [] };
  const args = parameters.includes("SummaryOfFindings")
    ? { report }
    : { result: parameters.includes('"response"') ? { response: text } : text };
  return { name: "complete_task", args };
}
