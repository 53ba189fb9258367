import type { HookInput, HookReply, Job, Wire } from "../../runtime/exchange.ts";
import { isObject, stringAt } from "../../system/json.ts";
import { SEND_BACK_MARK } from "./send-back.ts";
import { toolCallOf } from "./tool-call.ts";

const EVENTS: Partial<Record<Job, string>> = {
  tool: "BeforeTool",
  session: "SessionStart",
  prompt: "BeforeAgent",
};

const SOURCES: Record<string, HookInput["source"]> = {
  startup: "startup",
  resume: "resume",
  clear: "clear",
};

function read(job: Job, json: unknown): HookInput {
  if (!isObject(json)) throw new Error("the hook's input is not a JSON object");
  const cwd = stringAt(json, "cwd") ?? process.cwd();
  const tool = stringAt(json, "tool_name");
  if (job === "tool" && !tool) throw new Error("the hook's input names no tool");
  const prompt = stringAt(json, "prompt");
  return {
    session: stringAt(json, "session_id") ?? "unknown",
    cwd,
    transcript: stringAt(json, "transcript_path") || undefined,
    call: tool ? toolCallOf(tool, json.tool_input, cwd, json.mcp_context) : undefined,
    prompt,
    source: SOURCES[stringAt(json, "source") ?? ""],
    answer: stringAt(json, "prompt_response"),
    sentBack: job === "prompt" ? prompt?.includes(SEND_BACK_MARK) : json.stop_hook_active === true,
  };
}

function write(job: Job, reply: HookReply): string {
  const hookEventName = EVENTS[job];
  const refusal = reply.refuse;
  const output: Record<string, unknown> = reply.notice ? { systemMessage: reply.notice } : {};
  if (refusal) {
    Object.assign(output, {
      decision: "deny",
      reason: job === "stop" ? `${SEND_BACK_MARK}${refusal}` : refusal,
    });
  } else if (reply.context && hookEventName) {
    output.hookSpecificOutput = { hookEventName, additionalContext: reply.context };
  }
  return Object.keys(output).length > 0 ? JSON.stringify(output) : "";
}

export const geminiCliWire: Wire = {
  read,
  write,
  launchFolder: (env) => env.GEMINI_PROJECT_DIR,
  version: () => undefined,
  dropsQuestions: () => true,
};
