import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { isObject, type Json, type JsonObject, stringAt } from "../../system/json.ts";
import type {
  TranscriptEvent,
  TranscriptFormat,
  TranscriptRecord,
} from "../../transcript/records.ts";
import { SEND_BACK_MARK } from "../send-back.ts";
import { parseToolCall } from "./tool-call.ts";

const HOOK_CONTEXT = /^<hook_context>([\s\S]*)<\/hook_context>$/;
const WORKSPACE = /\*\*Workspace Directories:\*\*\s+- (.+)/;
const STOPPED = /^(?:Tool execution (?:blocked|denied)|\[Operation Cancelled\])/;
/**
 * A summary older than this is a copy: a resume writes the last summary again, and takes longer
 * than this.
 */
const NEW_SUMMARY_MS = 1000;

const objectsIn = (list: Json | undefined): JsonObject[] =>
  Array.isArray(list) ? list.filter(isObject) : [];

function contentTexts(content: Json | undefined): string[] {
  if (typeof content === "string") return [content];
  return objectsIn(content).flatMap((part) => stringAt(part, "text") ?? []);
}

function findSummary(message: JsonObject | undefined): string | undefined {
  if (message?.type !== "user" || message.displayContent) return undefined;
  const [text] = contentTexts(message.content);
  return text?.includes("<state_snapshot>") ? text : undefined;
}

function userEvents(message: JsonObject): TranscriptEvent[] {
  const [text, ...more] = contentTexts(message.content);
  if (text === undefined || HOOK_CONTEXT.test(text)) return [];
  if (text.startsWith("<session_context>")) {
    return [{ type: "session", cwd: WORKSPACE.exec(text)?.[1] }];
  }
  if (findSummary(message)) {
    return [
      { type: "compaction", trigger: "unknown" },
      { type: "summary", text },
    ];
  }
  const [, reason] = text.split(SEND_BACK_MARK);
  if (reason !== undefined) return [{ type: "sent-back", reason }];

  // A hook's text comes last, after any file that the prompt names, with its brackets escaped.
  const context = HOOK_CONTEXT.exec(more.at(-1) ?? "")?.[1];
  const prompt: TranscriptEvent = { type: "prompt", text };
  if (!context) return [prompt];
  const unescaped = context.replaceAll("&lt;", "<").replaceAll("&gt;", ">");
  return [prompt, { type: "hook-context", text: unescaped }];
}

function callEvents(record: JsonObject): TranscriptEvent[] {
  const callId = stringAt(record, "id") ?? "";
  const call: TranscriptEvent = {
    type: "tool-call",
    callId,
    call: parseToolCall(String(record.name), record.args, "."),
  };
  const result = objectsIn(record.result)[0]?.functionResponse;
  const response = isObject(result) ? result.response : undefined;
  const text = stringAt(response, "error") ?? stringAt(response, "output") ?? "";
  // Gemini CLI records the status `success` even for a command that exits with an error.
  const exited = record.name === "run_shell_command" && /^Exit Code: [1-9]/m.test(text);
  if (record.status === "success" && !exited) return [call];
  return [call, { type: "tool-failure", callId, text, stopped: !exited && STOPPED.test(text) }];
}

function modelEvents({ content, toolCalls, tokens }: JsonObject): TranscriptEvent[] {
  // A message is written once with its text, and again when its calls have ended.
  if (objectsIn(toolCalls).length > 0) return objectsIn(toolCalls).flatMap(callEvents);
  const text = contentTexts(content).join("\n");
  const events: TranscriptEvent[] = text ? [{ type: "answer", text }] : [];
  const contextTokens = isObject(tokens) ? tokens.total : undefined;
  return typeof contextTokens === "number" ? [...events, { type: "usage", contextTokens }] : events;
}

/** Older releases write the whole history in one line: its preamble, any summary, and the rest. */
function historyEvents({ messages, lastUpdated }: JsonObject): TranscriptEvent[] {
  const [preamble, second] = objectsIn(messages);
  const age = Date.parse(String(lastUpdated)) - Date.parse(String(second?.timestamp));
  const newSummary = findSummary(second) && age < NEW_SUMMARY_MS ? second : undefined;
  return [
    ...(preamble ? userEvents(preamble).filter(({ type }) => type === "session") : []),
    ...(newSummary ? userEvents(newSummary) : []),
  ];
}

function parseEvents(line: JsonObject): TranscriptEvent[] {
  if (line.type === "user") return userEvents(line);
  if (line.type === "gemini") return modelEvents(line);
  if (line.type === "info" && line.content === "Request cancelled.") {
    return [{ type: "interruption" }];
  }
  if (isObject(line.$set)) return historyEvents(line.$set);
  return line.projectHash ? [{ type: "session", id: stringAt(line, "sessionId") }] : [];
}

function parseRecords(line: JsonObject): TranscriptRecord[] {
  const at = stringAt(line, "timestamp") ?? stringAt(line.$set, "lastUpdated");
  return parseEvents(line).map((event) => Object.assign(event, { at }));
}

function candidates(_project: string, home: string, env: NodeJS.ProcessEnv): string[] {
  const projects = join(env.GEMINI_CLI_HOME || home, ".gemini", "tmp");
  if (!existsSync(projects)) return [];
  return readdirSync(projects)
    .map((name) => join(projects, name, "chats"))
    .filter((chats) => existsSync(chats))
    .flatMap((chats) =>
      readdirSync(chats)
        .filter((name) => /^session-.*\.jsonl$/.test(name))
        .map((name) => join(chats, name)),
    );
}

export const geminiCliTranscript: TranscriptFormat = {
  recognises: (line) => "projectHash" in line && "sessionId" in line,
  parseRecords,
  lineId: ({ id, toolCalls }) => (id ? `${id} ${objectsIn(toolCalls).length}` : undefined),
  // After a summary, newer releases write the messages that they kept again, under new ids.
  copiesFollow: (line, wasCopying) =>
    wasCopying ? "id" in line && !line.model : findSummary(line) !== undefined,
  candidates,
};
