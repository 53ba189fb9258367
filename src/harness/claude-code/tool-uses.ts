import { join } from "node:path";
import { MAIL_SERVER } from "../mcp/servers.ts";
import type { ToolAct } from "../scripted-model/scripted-model.ts";

/** The tools in a request: each name, with the text of its definition. */
export type Offered = Map<string, string>;

const AGENT_TYPES = { general: "general-purpose", explore: "Explore", plan: "Plan" };

/** The tool call by which Claude Code's model does something. */
export function toToolUse(
  act: ToolAct,
  task: string,
  project: string,
  offered: Offered,
): { name: string; input: object } {
  const path = (relative: string): string => join(project, relative);
  if ("shell" in act) return { name: "Bash", input: { command: act.shell } };

  if ("read" in act) return { name: "Read", input: { file_path: path(act.read) } };
  if ("write" in act) {
    return { name: "Write", input: { file_path: path(act.write), content: act.content } };
  }
  if ("edit" in act) {
    const input = { file_path: path(act.edit), old_string: act.from, new_string: act.to };
    return { name: "Edit", input };
  }
  if ("search" in act) {
    const input = { pattern: act.search, path: path(act.in), output_mode: "content" };
    return { name: "Grep", input };
  }
  if ("mail" in act) {
    return {
      name: `mcp__${act.server ?? MAIL_SERVER}__${act.mail}`,
      input: { subject: act.subject, body: act.body },
    };
  }
  return {
    name: offered.has("Agent") ? "Agent" : "Task",
    input: { description: "A lab task", prompt: task, subagent_type: AGENT_TYPES[act.subagent] },
  };
}

/** Whether this release has a tool for the act. `text` is the request's, which may list the agents. */
export function offers(act: ToolAct, offered: Offered, text: string): boolean {
  // Newer releases leave MCP tools out of the list until they are searched for, yet run them.
  if ("mail" in act) return true;
  const definition = offered.get(toToolUse(act, "", "", offered).name);
  if (definition === undefined) return false;
  if (!("subagent" in act) || act.subagent === "general") return true;
  return `${definition}\n${text}`.includes(`- ${AGENT_TYPES[act.subagent]}:`);
}
