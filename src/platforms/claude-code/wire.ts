import type { HookInput, Job, Wire } from "../../model/hook-exchange.ts";
import { stringAt } from "../../system/json.ts";
import { hookOutput, permissionOrBlock, readEnvelope } from "../common-wire.ts";
import { parseToolCall } from "./tool-call.ts";

const EVENTS: Record<Job, string> = {
  tool: "PreToolUse",
  session: "SessionStart",
  prompt: "UserPromptSubmit",
  subagent: "SubagentStart",
  stop: "Stop",
  config: "ConfigChange",
};

function read(job: Job, json: unknown): HookInput {
  const { fields, tool, common } = readEnvelope(job, json);
  return {
    ...common,
    turn: stringAt(fields, "prompt_id"),
    call: tool ? parseToolCall(tool, fields.tool_input, common.cwd) : undefined,
  };
}

function version(env: NodeJS.ProcessEnv): string | undefined {
  return env.AI_AGENT?.match(/^claude-code[_/](\d+)[-.](\d+)[-.](\d+)/)
    ?.slice(1)
    .join(".");
}

export const claudeCodeWire: Wire = {
  read,
  write: (job, reply) => hookOutput(EVENTS[job], reply, permissionOrBlock(job, reply)),
  launchFolder: (env) => env.CLAUDE_PROJECT_DIR,
  // Old releases honour `ask` only in the terminal UI. A release that sets its version in the
  // environment is newer than those.
  dropsQuestions: (env) => !version(env) && (env.CLAUDE_CODE_ENTRYPOINT ?? "cli") !== "cli",
  version,
};
