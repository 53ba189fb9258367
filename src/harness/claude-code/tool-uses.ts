import { join } from "node:path";
import { isMcpAct, toMcpCall } from "../mcp/servers.ts";
import type { ToolAction } from "../scripted-model/scripted-model.ts";

/** The tools in a request: each name, with the text of its definition. */
export type OfferedTools = Map<string, string>;

const AGENT_TYPES = { general: "general-purpose", explore: "Explore", plan: "Plan" };

/** Converts a scripted action to a Claude Code tool call. */
export function toToolUse(
  action: ToolAction,
  task: string,
  project: string,
  offered: OfferedTools,
  shellTool = "Bash",
): { name: string; input: object } {
  const path = (relative: string): string => join(project, relative);
  if ("shell" in action) return { name: shellTool, input: { command: action.shell } };

  if ("read" in action) return { name: "Read", input: { file_path: path(action.read) } };
  if ("write" in action) {
    return { name: "Write", input: { file_path: path(action.write), content: action.content } };
  }
  if ("edit" in action) {
    const input = { file_path: path(action.edit), old_string: action.from, new_string: action.to };
    return { name: "Edit", input };
  }
  if ("search" in action) {
    const input = { pattern: action.search, path: path(action.in), output_mode: "content" };
    return { name: "Grep", input };
  }
  if (isMcpAct(action)) {
    const { server, tool, input } = toMcpCall(action, project);
    return { name: `mcp__${server}__${tool}`, input };
  }
  if ("mended" in action) throw new Error("Claude Code does not mend a call.");
  return {
    name: offered.has("Agent") ? "Agent" : "Task",
    input: { description: "A lab task", prompt: task, subagent_type: AGENT_TYPES[action.subagent] },
  };
}

/**
 * Whether this release has a tool for the action. `text` is the request's text, which may list the
 * agent types.
 */
export function supportsAction(action: ToolAction, offered: OfferedTools, text: string): boolean {
  // Newer releases leave MCP tools out of the list until they are searched for, yet run them.
  if (isMcpAct(action)) return true;
  if ("mended" in action) return false;
  // Only a request that offers the shell tool is taken for the agent's.
  if ("shell" in action) return true;
  const definition = offered.get(toToolUse(action, "", "", offered).name);
  if (definition === undefined) return false;
  if (!("subagent" in action) || action.subagent === "general") return true;
  return `${definition}\n${text}`.includes(`- ${AGENT_TYPES[action.subagent]}:`);
}
