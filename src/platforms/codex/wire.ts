import type { HookInput, Job, Wire } from "../../model/hook-exchange.ts";
import { stringAt } from "../../system/json.ts";
import { hookOutput, permissionOrBlock, readEnvelope, resultText } from "../common-wire.ts";
import { parseToolCall } from "./tool-call.ts";
import { findWorkdirs } from "./workdir.ts";

const EVENTS: Partial<Record<Job, string>> = {
  tool: "PreToolUse",
  session: "SessionStart",
  prompt: "UserPromptSubmit",
  subagent: "SubagentStart",
};

function read(job: Job, json: unknown): HookInput {
  const { fields, tool, common } = readEnvelope(json);
  const { cwd, transcript, agent, session, callId } = common;

  const command = tool === "Bash" && stringAt(fields.tool_input, "command");
  const [workdir = cwd, ...otherCwds] =
    command && transcript && callId ? findWorkdirs(transcript, callId, command, cwd) : [];
  return {
    ...common,
    // A subagent's task passes through the prompt hook too, but is not a turn of the main session.
    session: (job === "prompt" ? agent : undefined) ?? session,
    turn: stringAt(fields, "turn_id"),
    call: tool ? { otherCwds, ...parseToolCall(tool, fields.tool_input, workdir) } : undefined,
  };
}

export const codexWire: Wire = {
  read,
  // Codex drops the whole output for one key or value that it does not know, `ask` among them.
  write: (job, reply, input) =>
    hookOutput(
      EVENTS[job] ?? input?.event,
      reply,
      permissionOrBlock(job, { refuse: reply.refuse ?? resultText(reply.result) }),
    ),
  launchFolder: () => undefined,
  version: () => undefined,
  dropsQuestions: () => true,
};
