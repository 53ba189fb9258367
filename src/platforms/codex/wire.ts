import { resolve } from "node:path";
import type { HookInput, HookReply, Job, Wire } from "../../runtime/exchange.ts";
import { isObject, stringAt } from "../../system/json.ts";
import { toolCallOf } from "./tool-call.ts";
import { workdirOf } from "./workdir.ts";

const EVENTS: Partial<Record<Job, string>> = {
  tool: "PreToolUse",
  session: "SessionStart",
  prompt: "UserPromptSubmit",
  subagent: "SubagentStart",
};

const SOURCES: Record<string, HookInput["source"]> = {
  startup: "startup",
  resume: "resume",
  fork: "resume",
  clear: "clear",
  compact: "compact",
};

function read(job: Job, json: unknown): HookInput {
  if (!isObject(json)) throw new Error("the hook's input is not a JSON object");
  const cwd = stringAt(json, "cwd") ?? process.cwd();
  const tool = stringAt(json, "tool_name");
  if (job === "tool" && !tool) throw new Error("the hook's input names no tool");
  const [transcript, callId] = [stringAt(json, "transcript_path"), stringAt(json, "tool_use_id")];
  const workdir = tool === "Bash" && transcript && callId && workdirOf(transcript, callId);
  const agent = stringAt(json, "agent_id");
  return {
    // A subagent's task passes through the prompt hook too, and is no turn of the main session.
    session: (job === "prompt" ? agent : undefined) ?? stringAt(json, "session_id") ?? "unknown",
    cwd,
    transcript,
    turn: stringAt(json, "turn_id"),
    call: tool ? toolCallOf(tool, json.tool_input, resolve(cwd, workdir || ".")) : undefined,
    prompt: stringAt(json, "prompt"),
    agent,
    source: SOURCES[stringAt(json, "source") ?? ""],
    answer: stringAt(json, "last_assistant_message"),
    sentBack: json.stop_hook_active === true,
  };
}

// Codex drops the whole output for one key or value that it does not know, `ask` among them.
function write(job: Job, reply: HookReply): string {
  const hookEventName = EVENTS[job];
  const refusal = reply.refuse;
  const output: Record<string, unknown> = reply.notice ? { systemMessage: reply.notice } : {};
  if (refusal && job === "tool") {
    output.hookSpecificOutput = {
      hookEventName,
      permissionDecision: "deny",
      permissionDecisionReason: refusal,
    };
  } else if (refusal) {
    Object.assign(output, { decision: "block", reason: refusal });
  } else if (reply.context && hookEventName) {
    output.hookSpecificOutput = { hookEventName, additionalContext: reply.context };
  }
  return Object.keys(output).length > 0 ? JSON.stringify(output) : "";
}

export const codexWire: Wire = {
  read,
  write,
  launchFolder: () => undefined,
  version: () => undefined,
  dropsQuestions: () => true,
};
