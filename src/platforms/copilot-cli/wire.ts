// Our hooks go by Claude Code's event names, for which Copilot CLI sends that CLI's keys and tool names.
// VS Code loads the same file, and so gets a format that it knows too.
import { homedir } from "node:os";
import { basename, dirname } from "node:path";
import type { HookInput, HookReply, Job, Wire } from "../../model/hook-exchange.ts";
import { type JsonObject, stringAt } from "../../system/json.ts";
import { parseToolCall } from "../claude-code/tool-call.ts";
import { permissionOrBlock, readEnvelope, resultText } from "../common-wire.ts";
import { SEND_BACK_MARK } from "../send-back.ts";
import { readEventId } from "./event-id.ts";
import { normalizeMcpName } from "./mcp-names.ts";
import { transcriptFile } from "./sessions.ts";
import { withSystemShell } from "./system-shell.ts";

/** A subagent's hooks get its own id as the session. Older releases name the parent only in this path. */
function readSession(fields: JsonObject, { session, transcript }: HookInput): string {
  const owner =
    transcript && basename(transcript) === "events.jsonl" ? basename(dirname(transcript)) : session;
  return stringAt(fields, "parent_agent_id") ?? owner;
}

function read(job: Job, json: unknown): HookInput {
  const { fields, tool, common } = readEnvelope(json);
  const session = readSession(fields, common);
  const transcript = common.transcript ?? transcriptFile(session, homedir(), process.env);
  const name = tool && normalizeMcpName(tool, transcript);
  const isTurnEvent = common.moment === "prompt" || common.moment === "stop";
  return {
    ...common,
    session,
    transcript,
    eventId: readEventId(fields),
    isSubagentTurn: isTurnEvent && session !== common.session,
    source: fields.source === "new" ? "startup" : common.source,
    call: name ? withSystemShell(parseToolCall(name, fields.tool_input, common.cwd)) : undefined,
    result: stringAt(fields.tool_result, "text_result_for_llm"),
    // An `@` mention gives the model only the file's path, so there is nothing in a prompt to stop.
    prompt: job === "mask" ? undefined : common.prompt,
    sentBack: job === "prompt" ? common.prompt?.includes(SEND_BACK_MARK) : common.sentBack,
  };
}

function toOutput(job: Job, reply: HookReply): JsonObject | undefined {
  const masked = resultText(reply.result);
  if (masked !== undefined) {
    return { modifiedResult: { resultType: "success", textResultForLlm: masked } };
  }
  const refuse = job === "stop" && reply.refuse ? SEND_BACK_MARK + reply.refuse : reply.refuse;
  const addition = reply.context ? { additionalContext: reply.context } : undefined;
  return permissionOrBlock(job, { ...reply, refuse }) ?? addition;
}

function write(job: Job, reply: HookReply): string {
  const { notice } = reply;
  const output = toOutput(job, reply);
  // Copilot CLI shows no `systemMessage`. It shows progress lines, which VS Code cannot parse.
  const lines = process.env.COPILOT_CLI
    ? [notice && { type: "progress", message: notice }, output]
    : [notice ? { systemMessage: notice, ...output } : output];
  return lines.flatMap((line) => (line ? JSON.stringify(line) : [])).join("\n");
}

export const copilotCliWire: Wire = {
  read,
  write,
  launchFolder: (env) => env.COPILOT_PROJECT_DIR,
  maskedTools: ["Bash"],
  // The program may run a newer release that it has downloaded, so its own version would be wrong.
  version: (env) => env.COPILOT_CLI_RESOLVED_DIST_DIR?.match(/(\d+\.\d+\.\d+)[\\/]?$/)?.[1],
};
