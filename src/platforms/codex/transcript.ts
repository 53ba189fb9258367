import { existsSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import type { ToolCall } from "../../model/tool-call.ts";
import { isObject, type Json, type JsonObject, stringAt, tryParseJson } from "../../system/json.ts";
import type {
  TranscriptEvent,
  TranscriptFormat,
  TranscriptRecord,
} from "../../transcript/records.ts";
import { SCRIPT_TOOL } from "./code-mode.ts";
import {
  recordedRunEvents,
  type ScriptMemory,
  STOPPED,
  scriptResultEvents,
  startScript,
  turnEndEvents,
} from "./script-events.ts";
import { parseModelCall } from "./tool-call.ts";

const LINE_TYPES = ["session_meta", "response_item", "event_msg", "compacted"];
const SEND_BACK = /<hook_prompt [^>]*>([\s\S]*?)<\/hook_prompt>/g;
const FAILED =
  /^(?:apply_patch verification failed|(?:.*\n){0,2}(?:Process exited with code|Exit code:) [1-9])/;
const ENTITIES: Record<string, string> = { lt: "<", gt: ">", amp: "&", quot: '"', apos: "'" };

const at = (value: Json | undefined, key: string): Json | undefined =>
  isObject(value) ? value[key] : undefined;

function contentTexts(content: Json | undefined): string[] {
  if (typeof content === "string") return [content];
  return Array.isArray(content) ? content.flatMap((part) => stringAt(part, "text") ?? []) : [];
}

function instructionEvents(message: Json): TranscriptEvent[] {
  return contentTexts(at(message, "content"))
    .filter((text) => text.startsWith("# AGENTS.md instructions"))
    .map((text) => ({ type: "instructions", text }));
}

function messageEvents({ role, content }: JsonObject): TranscriptEvent[] {
  const texts = contentTexts(content);
  if (role === "assistant") return [{ type: "answer", text: texts.join("\n") }];
  // Hook output has the developer role, which neither the model nor a tool can use.
  if (role === "developer") return texts.map((text) => ({ type: "hook-context", text }));
  return texts
    .filter((text) => text.startsWith("<hook_prompt "))
    .flatMap((text) => [...text.matchAll(SEND_BACK)])
    .map(([, escaped = ""]) => ({
      type: "sent-back",
      reason: escaped.replace(/&(\w+);/g, (whole, name: string) => ENTITIES[name] ?? whole),
    }));
}

/** Converts a transcript item to a call with the tool name and input that a hook would get. */
function toToolCall(item: JsonObject): ToolCall {
  const [name, namespace] = [stringAt(item, "name") ?? "", stringAt(item, "namespace")];
  const tool = namespace?.startsWith("mcp__") ? `${namespace.replace(/__$/, "")}__${name}` : name;
  const input =
    item.type === "custom_tool_call" ? item.input : tryParseJson(stringAt(item, "arguments") ?? "");
  return parseModelCall(tool, input);
}

function itemEvents(item: JsonObject, memory: ScriptMemory): TranscriptEvent[] {
  const callId = stringAt(item, "call_id") ?? "";
  switch (item.type) {
    case "message":
      return [...messageEvents(item), ...(item.role === "user" ? instructionEvents(item) : [])];
    case "function_call":
    case "custom_tool_call":
      if (item.name !== SCRIPT_TOOL) return [{ type: "tool-call", callId, call: toToolCall(item) }];
      startScript(memory, callId, stringAt(item, "input") ?? "");
      return [{ type: "tool-call", callId, call: { ...toToolCall(item), isScript: true } }];
    case "function_call_output":
    case "custom_tool_call_output": {
      const texts = contentTexts(item.output);
      const scriptEvents = scriptResultEvents(memory, callId, texts);
      if (scriptEvents) return scriptEvents;
      const [text = ""] = texts;
      const stopped = STOPPED.test(text);
      return stopped || FAILED.test(text) ? [{ type: "tool-failure", callId, text, stopped }] : [];
    }
    default:
      return [];
  }
}

function uiEvents(event: JsonObject, memory: ScriptMemory): TranscriptEvent[] {
  switch (event.type) {
    case "user_message":
      memory.recordsRuns = false;
      return [{ type: "prompt", text: stringAt(event, "message") ?? "" }];
    // Newer releases write this instead of `user_message`.
    case "item_completed":
      if (!isObject(event.item)) return [];
      if (event.item.type !== "UserMessage") return recordedRunEvents(memory, event.item);
      memory.recordsRuns = true;
      return [{ type: "prompt", text: contentTexts(event.item.content).join("\n") }];
    case "task_complete":
      return turnEndEvents(memory);
    case "turn_aborted":
      return [...turnEndEvents(memory), { type: "interruption" }];
    case "token_count": {
      const contextTokens = at(at(event.info, "last_token_usage"), "total_tokens");
      return typeof contextTokens === "number" ? [{ type: "usage", contextTokens }] : [];
    }
    default:
      return [];
  }
}

function parseEvents(
  type: Json | undefined,
  payload: JsonObject,
  memory: ScriptMemory,
): TranscriptEvent[] {
  switch (type) {
    case "session_meta": {
      // A subagent's transcript does not count as one of the project's sessions.
      const cwd = at(payload.source, "subagent") ? undefined : stringAt(payload, "cwd");
      return [
        {
          type: "session",
          id: stringAt(payload, "id"),
          cwd,
          cliVersion: stringAt(payload, "cli_version"),
        },
      ];
    }
    case "response_item":
      return itemEvents(payload, memory);
    case "event_msg":
      return uiEvents(payload, memory);
    case "compacted": {
      const text = stringAt(payload, "message");
      const compaction: TranscriptEvent = { type: "compaction", trigger: "unknown" };
      // A summary that was made on OpenAI's side is encrypted.
      const summary: TranscriptEvent[] = text ? [{ type: "summary", text }] : [];
      const kept = Array.isArray(payload.replacement_history) ? payload.replacement_history : [];
      return [compaction, ...summary, ...kept.flatMap(instructionEvents)];
    }
    default:
      return [];
  }
}

function parseRecords(line: JsonObject, memory: ScriptMemory = {}): TranscriptRecord[] {
  if (!isObject(line.payload)) return [];
  const time = stringAt(line, "timestamp");
  return parseEvents(line.type, line.payload, memory).map((event) =>
    Object.assign(event, { at: time }),
  );
}

function candidates(_project: string, home: string, env: NodeJS.ProcessEnv): string[] {
  const sessions = resolve(env.CODEX_HOME || join(home, ".codex"), "sessions");
  if (!existsSync(sessions)) return [];
  return readdirSync(sessions, { recursive: true, encoding: "utf8" })
    .filter((name) => /rollout-.*\.jsonl$/.test(name))
    .map((name) => join(sessions, name));
}

export const codexTranscript: TranscriptFormat = {
  recognises: (line) => LINE_TYPES.includes(stringAt(line, "type") ?? "") && "payload" in line,
  parseRecords,
  candidates,
};
