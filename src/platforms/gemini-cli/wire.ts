import type { HookInput, HookReply, Job, Wire } from "../../model/hook-exchange.ts";
import { stringAt } from "../../system/json.ts";
import { hookOutput, readEnvelope } from "../common-wire.ts";
import { SEND_BACK_MARK } from "../send-back.ts";
import { parseToolCall } from "./tool-call.ts";

const EVENTS: Partial<Record<Job, string>> = {
  tool: "BeforeTool",
  session: "SessionStart",
  prompt: "BeforeAgent",
};

function read(job: Job, json: unknown): HookInput {
  const { fields, tool, common } = readEnvelope(json);
  return {
    ...common,
    call: tool ? parseToolCall(tool, fields.tool_input, common.cwd, fields.mcp_context) : undefined,
    answer: stringAt(fields, "prompt_response"),
    sentBack: job === "prompt" ? common.prompt?.includes(SEND_BACK_MARK) : common.sentBack,
  };
}

function write(job: Job, reply: HookReply): string {
  const reason = `${job === "stop" ? SEND_BACK_MARK : ""}${reply.refuse}`;
  return hookOutput(EVENTS[job], reply, reply.refuse ? { decision: "deny", reason } : undefined);
}

export const geminiCliWire: Wire = {
  read,
  write,
  launchFolder: (env) => env.GEMINI_PROJECT_DIR,
  version: () => undefined,
  dropsQuestions: () => true,
};
