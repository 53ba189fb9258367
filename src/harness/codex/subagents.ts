// Codex has two sets of tools for subagents. The model decides which one it is offered.
import type { ToolAction } from "../scripted-model/scripted-model.ts";
import { type Call, functionCall } from "./tool-calls.ts";

type SubagentType = Extract<ToolAction, { subagent: string }>["subagent"];

/** A tool or a namespace of tools, as a request lists it. */
export interface OfferedTool {
  name?: string;
  tools?: OfferedTool[];
}

const BY_ID = "multi_agent_v1";
const BY_NAME = "collaboration";
const AGENT_TYPES = { general: "default", explore: "explorer", plan: undefined };
const WAIT_MILLISECONDS = 120_000;

const findNamedAgentTools = (offered: OfferedTool[]): OfferedTool | undefined =>
  offered.find(({ name }) => name === BY_NAME);

/** Whether the model can start a subagent of this type. */
export function offersSubagent(type: SubagentType, offered: OfferedTool[]): boolean {
  const tools = findNamedAgentTools(offered);
  if (type === "general" || !AGENT_TYPES[type]) return type === "general";
  // The older set is left out of a request until it is searched for, yet it runs.
  return !tools || JSON.stringify(tools).includes('"agent_type"');
}

/** Starts a subagent that inherits nothing of the conversation. */
export function spawnCall(
  type: SubagentType,
  task: string,
  id: string,
  offered: OfferedTool[],
): Call {
  if (!findNamedAgentTools(offered))
    return functionCall("spawn_agent", { message: task, agent_type: AGENT_TYPES[type] }, BY_ID);
  const agent_type = type === "general" ? undefined : AGENT_TYPES[type];
  return functionCall(
    "spawn_agent",
    { message: task, task_name: id, fork_turns: "none", agent_type },
    BY_NAME,
  );
}

/** The call that waits for a subagent, if `result` says that one has started. */
export function waitCall(result: string): Call | undefined {
  const [, key, agent] = /^\{"(agent_id|task_name)":"([^"]+)"/.exec(result) ?? [];
  if (!agent) return undefined;
  return key === "agent_id"
    ? functionCall("wait_agent", { targets: [agent], timeout_ms: WAIT_MILLISECONDS }, BY_ID)
    : functionCall("wait_agent", { timeout_ms: WAIT_MILLISECONDS }, BY_NAME);
}
