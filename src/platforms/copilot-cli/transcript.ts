import { isObject, type Json, type JsonObject, stringAt } from "../../system/json.ts";
import type {
  TranscriptEvent,
  TranscriptFormat,
  TranscriptRecord,
} from "../../transcript/records.ts";
import { parseToolCall } from "../claude-code/tool-call.ts";
import { SEND_BACK_MARK } from "../send-back.ts";
import { recordedMcpName } from "./mcp-names.ts";
import { transcriptFiles } from "./sessions.ts";

/** The names by which our hooks know the tools that the transcript records under their own. */
const HOOK_TOOL_NAMES = new Map(
  Object.entries({
    bash: "Bash",
    powershell: "PowerShell",
    view: "Read",
    create: "Write",
    edit: "Edit",
    str_replace_editor: "Edit",
    apply_patch: "Edit",
    grep: "Grep",
    rg: "Grep",
    glob: "Glob",
    task: "Agent",
    web_fetch: "WebFetch",
    web_search: "WebSearch",
    update_todo: "TodoWrite",
    ask_user: "AskUserQuestion",
  }),
);

const FAILED_COMMAND = /with exit code [1-9]\d*>(?:$|\n\nTool ")/;

const numberAt = (value: Json | undefined, key: string): number | undefined =>
  isObject(value) && typeof value[key] === "number" ? value[key] : undefined;

/** A prompt hook's text is recorded before its prompt, and waits in `memory` to follow it. */
function hookEvents({ hookType, output }: JsonObject, memory: JsonObject): TranscriptEvent[] {
  const text = stringAt(output, "additionalContext");
  if (hookType === "userPromptSubmitted") memory.promptContext = text ?? null;
  return hookType === "sessionStart" && text ? [{ type: "hook-context", text }] : [];
}

function userEvents(data: JsonObject, memory: JsonObject): TranscriptEvent[] {
  const text = stringAt(data, "content") ?? "";
  const context = stringAt(memory, "promptContext");
  memory.promptContext = null;
  const [, reason] = text.split(SEND_BACK_MARK);
  if (reason !== undefined) return [{ type: "sent-back", reason }];
  const isTyped = (data.source ?? "user") === "user" && !data.isAutopilotContinuation;
  return [
    ...(isTyped ? [{ type: "prompt", text } as const] : []),
    ...(context ? [{ type: "hook-context", text: context } as const] : []),
  ];
}

function callEvent(data: JsonObject): TranscriptEvent {
  const name = stringAt(data, "toolName") ?? "";
  const tool = recordedMcpName(data) ?? HOOK_TOOL_NAMES.get(name) ?? name;
  const callId = stringAt(data, "toolCallId") ?? "";
  return { type: "tool-call", callId, call: parseToolCall(tool, data.arguments, ".") };
}

function resultEvents(data: JsonObject): TranscriptEvent[] {
  const text = stringAt(data.error, "message") ?? stringAt(data.result, "content") ?? "";
  // A command that exits with an error is recorded as a success.
  if (data.success && !FAILED_COMMAND.test(text)) return [];
  const stopped = ["denied", "rejected"].includes(stringAt(data.error, "code") ?? "");
  return [{ type: "tool-failure", callId: stringAt(data, "toolCallId") ?? "", text, stopped }];
}

function compactionEvents(data: JsonObject): TranscriptEvent[] {
  if (!data.success) return [];
  const trigger = data.trigger === "manual" ? "manual" : data.trigger ? "auto" : "unknown";
  return [
    {
      type: "compaction",
      trigger,
      tokensBefore: numberAt(data, "preCompactionTokens"),
      tokensAfter: numberAt(data, "postCompactionTokens"),
    },
    { type: "summary", text: stringAt(data, "summaryContent") ?? "" },
  ];
}

function parseEvents(
  type: Json | undefined,
  data: JsonObject,
  memory: JsonObject,
): TranscriptEvent[] {
  switch (type) {
    case "session.start":
    case "session.resume": {
      const [id, cliVersion] = [stringAt(data, "sessionId"), stringAt(data, "copilotVersion")];
      return [{ type: "session", id, cwd: stringAt(data.context, "cwd"), cliVersion }];
    }
    case "system.message":
      return [{ type: "instructions", text: stringAt(data, "content") ?? "" }];
    case "hook.end":
      return hookEvents(data, memory);
    case "user.message":
      return userEvents(data, memory);
    case "assistant.message": {
      const text = stringAt(data, "content");
      return text ? [{ type: "answer", text }] : [];
    }
    case "abort":
      return [{ type: "interruption" }];
    case "tool.execution_start":
      return [callEvent(data)];
    case "tool.execution_complete":
      return resultEvents(data);
    case "session.compaction_complete":
      return compactionEvents(data);
    case "session.usage_record": {
      const input = numberAt(data.usage, "inputTokens");
      const output = numberAt(data.usage, "outputTokens") ?? 0;
      return input === undefined ? [] : [{ type: "usage", contextTokens: input + output }];
    }
    default:
      return [];
  }
}

/** One file holds the main conversation and those of its subagents, whose lines have an `agentId`. */
function formatFor(conversation: "main" | "subagents"): TranscriptFormat {
  return {
    recognises: ({ type, data }) =>
      type === "session.start" && isObject(data) && "sessionId" in data,
    parseRecords(line, memory = {}): TranscriptRecord[] {
      const isWanted = Boolean(line.agentId) === (conversation === "subagents");
      if (!isWanted || !isObject(line.data)) return [];
      const at = stringAt(line, "timestamp");
      return parseEvents(line.type, line.data, memory).map((event) => Object.assign(event, { at }));
    },
    candidates: (_project, home, env) => transcriptFiles(home, env),
  };
}

export const copilotCliTranscript: TranscriptFormat = {
  ...formatFor("main"),
  subagents: (file) => [{ file, format: formatFor("subagents") }],
};
