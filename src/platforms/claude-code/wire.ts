import type { HookInput, HookReply, Job, Wire } from "../../model/hook-exchange.ts";
import { isObject, stringAt } from "../../system/json.ts";
import { hookOutput, permissionOrBlock, readEnvelope } from "../common-wire.ts";
import { readEventId } from "../copilot-cli/event-id.ts";
import { withSystemShell } from "../copilot-cli/system-shell.ts";
import { SEND_BACK_MARK } from "../send-back.ts";
import { parseToolCall } from "./tool-call.ts";

const EVENTS: Partial<Record<Job, string>> = {
  tool: "PreToolUse",
  session: "SessionStart",
  prompt: "UserPromptSubmit",
  subagent: "SubagentStart",
  stop: "Stop",
  config: "ConfigChange",
};

function read(job: Job, json: unknown): HookInput {
  const { fields, tool, common } = readEnvelope(json);
  const call = tool ? parseToolCall(tool, fields.tool_input, common.cwd) : undefined;
  // Claude Code itself sends no timestamp, so its events have no such id.
  const eventId = readEventId(fields);
  return {
    ...common,
    turn: stringAt(fields, "prompt_id"),
    eventId,
    mayBeRepeat: eventId !== undefined,
    sentBack: common.sentBack || (job === "prompt" && common.prompt?.includes(SEND_BACK_MARK)),
    call: call && eventId ? withSystemShell(call) : call,
  };
}

function version(env: NodeJS.ProcessEnv): string | undefined {
  return env.AI_AGENT?.match(/^claude-code[_/](\d+)[-.](\d+)[-.](\d+)/)
    ?.slice(1)
    .join(".");
}

/** Whether the hook runs in Copilot CLI or Cursor, which load Claude Code's settings. */
const runsInOtherCli = (env: NodeJS.ProcessEnv): boolean =>
  Boolean(env.COPILOT_CLI || env.CURSOR_VERSION);

function write(job: Job, reply: HookReply, input?: HookInput): string {
  if (reply.result !== undefined) {
    const hookSpecificOutput = { hookEventName: input?.event, updatedToolOutput: reply.result };
    return JSON.stringify({ hookSpecificOutput });
  }
  const isMarked = job === "stop" && reply.refuse && runsInOtherCli(process.env);
  const refuse = isMarked ? `${SEND_BACK_MARK}${reply.refuse}` : reply.refuse;
  return hookOutput(
    EVENTS[job] ?? input?.event,
    reply,
    permissionOrBlock(job, { ...reply, refuse }),
  );
}

export const claudeCodeWire: Wire = {
  read,
  write,
  launchFolder: (env) => env.CLAUDE_PROJECT_DIR,
  maskedTools: ["Bash"],
  shellStartFile: (env) => (runsInOtherCli(env) ? undefined : env.CLAUDE_ENV_FILE),

  readsShellStartFile: ({ tool }) => tool === "Bash",
  continuesInBackground: ({ result }) => isObject(result) && Boolean(result.backgroundTaskId),
  // Old releases honour `ask` only in the terminal UI. A release that sets its version in the
  // environment is newer than those. Cursor does not honour it before a tool call.
  dropsQuestions: (env) =>
    !version(env) &&
    ((env.CLAUDE_CODE_ENTRYPOINT ?? "cli") !== "cli" || Boolean(env.CURSOR_VERSION)),
  version,
};
