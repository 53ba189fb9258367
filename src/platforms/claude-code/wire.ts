import type { HookInput, HookReply, Job, Wire } from "../../runtime/exchange.ts";
import { isObject, stringAt } from "../../system/json.ts";
import { toolCallOf } from "./tool-call.ts";

const EVENTS: Record<Job, string> = {
  tool: "PreToolUse",
  session: "SessionStart",
  prompt: "UserPromptSubmit",
  subagent: "SubagentStart",
  stop: "Stop",
  config: "ConfigChange",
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
  return {
    session: stringAt(json, "session_id") ?? "unknown",
    cwd,
    transcript: stringAt(json, "transcript_path"),
    turn: stringAt(json, "prompt_id"),
    call: tool ? toolCallOf(tool, json.tool_input, cwd) : undefined,
    prompt: stringAt(json, "prompt"),
    agent: stringAt(json, "agent_id"),
    source: SOURCES[stringAt(json, "source") ?? ""],
    answer: stringAt(json, "last_assistant_message"),
    sentBack: json.stop_hook_active === true,
  };
}

function write(job: Job, { context, notice, refuse, ask }: HookReply): string {
  const hookEventName = EVENTS[job];
  const output: Record<string, unknown> = notice ? { systemMessage: notice } : {};
  if (job === "tool" && (refuse || ask)) {
    output.hookSpecificOutput = {
      hookEventName,
      permissionDecision: refuse ? "deny" : "ask",
      permissionDecisionReason: refuse ?? ask,
    };
  } else if (refuse) {
    Object.assign(output, { decision: "block", reason: refuse });
  } else if (context) {
    output.hookSpecificOutput = { hookEventName, additionalContext: context };
  }
  return Object.keys(output).length > 0 ? JSON.stringify(output) : "";
}

function version(env: NodeJS.ProcessEnv): string | undefined {
  return env.AI_AGENT?.match(/^claude-code[_/](\d+)[-.](\d+)[-.](\d+)/)
    ?.slice(1)
    .join(".");
}

export const claudeCodeWire: Wire = {
  read,
  write,
  launchFolder: (env) => env.CLAUDE_PROJECT_DIR,
  // Old releases honour `ask` only in the terminal UI. Any that names its version is newer.
  dropsQuestions: (env) => !version(env) && (env.CLAUDE_CODE_ENTRYPOINT ?? "cli") !== "cli",
  version,
};
