import type { HookInput, HookReply, Job, Wire } from "../../model/hook-exchange.ts";
import { stringAt, valueAt } from "../../system/json.ts";
import { hookOutput, readEnvelope, resultText } from "../common-wire.ts";
import { SEND_BACK_MARK } from "../send-back.ts";
import { withMendedPaths } from "./mended-paths.ts";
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
    call: tool
      ? withMendedPaths(parseToolCall(tool, fields.tool_input, common.cwd, fields.mcp_context))
      : undefined,
    answer: stringAt(fields, "prompt_response"),
    sentBack: job === "prompt" ? common.prompt?.includes(SEND_BACK_MARK) : common.sentBack,
  };
}

function write(job: Job, reply: HookReply, input?: HookInput): string {
  const masked = resultText(valueAt(reply.result, ["llmContent"]));
  if (masked !== undefined) return JSON.stringify({ decision: "deny", reason: masked });
  const reason = `${job === "stop" ? SEND_BACK_MARK : ""}${reply.refuse}`;
  return hookOutput(
    EVENTS[job] ?? input?.event,
    reply,
    reply.refuse ? { decision: "deny", reason } : undefined,
  );
}

export const geminiCliWire: Wire = {
  read,
  write,
  launchFolder: (env) => env.GEMINI_PROJECT_DIR,
  version: () => undefined,
  maskedTools: ["run_shell_command"],
  dropsQuestions: () => true,
};
