import { resolve } from "node:path";
import type { HookInput, Job, Wire } from "../../model/hook-exchange.ts";
import { stringAt } from "../../system/json.ts";
import { hookOutput, permissionOrBlock, readEnvelope } from "../common-wire.ts";
import { parseToolCall } from "./tool-call.ts";
import { findWorkdir } from "./workdir.ts";

const EVENTS: Partial<Record<Job, string>> = {
  tool: "PreToolUse",
  session: "SessionStart",
  prompt: "UserPromptSubmit",
  subagent: "SubagentStart",
};

function read(job: Job, json: unknown): HookInput {
  const { fields, tool, common } = readEnvelope(json);
  const { cwd, transcript, agent, session } = common;
  const callId = stringAt(fields, "tool_use_id");
  const workdir = tool === "Bash" && transcript && callId && findWorkdir(transcript, callId);
  return {
    ...common,
    // A subagent's task passes through the prompt hook too, but is not a turn of the main session.
    session: (job === "prompt" ? agent : undefined) ?? session,
    turn: stringAt(fields, "turn_id"),
    call: tool ? parseToolCall(tool, fields.tool_input, resolve(cwd, workdir || ".")) : undefined,
  };
}

export const codexWire: Wire = {
  read,
  // Codex drops the whole output for one key or value that it does not know, `ask` among them.
  write: (job, reply) =>
    hookOutput(EVENTS[job], reply, permissionOrBlock(job, { refuse: reply.refuse })),
  launchFolder: () => undefined,
  version: () => undefined,
  dropsQuestions: () => true,
};
