import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { isOlder } from "../../system/compare-versions.ts";
import { isObject, type Json, type JsonObject, stringAt } from "../../system/json.ts";
import type {
  Transcript,
  TranscriptEvent,
  TranscriptFormat,
  TranscriptRecord,
} from "../../transcript/records.ts";
import { parseToolCall } from "./tool-call.ts";

/**
 * Only output from these events is trusted. Other hooks may quote a tool's result, which anyone may
 * have written.
 */
const ANCHORING_EVENTS = ["SessionStart", "UserPromptSubmit"];
const STOP_FEEDBACK = "Stop hook feedback:";
/** The echo of a built-in command or a `!` line, which the model does not answer. */
const LOCAL_ECHO = /^<(command-name|local-command-\w+|bash-\w+)>/;
/** Matches the messages of the CLI and of our gates for a call that never ran. */
const STOPPED =
  /Refused by rule|Approval is needed by rule|PreToolUse|blocked by hook|has been denied|doesn't want to proceed|requires approval|haven't granted|<tool_use_error>/;
const USAGE_KEYS = [
  "input_tokens",
  "cache_creation_input_tokens",
  "cache_read_input_tokens",
  "output_tokens",
];
/** The oldest release that was seen to record the instruction files that it loads. */
const RECORDS_INSTRUCTIONS_FROM = "2.1.286";
/** The CLI truncates a folder name to this length, and adds a checksum. */
const MAX_FOLDER_NAME_LENGTH = 200;

function numberAt(value: Json | undefined, key: string): number | undefined {
  const found = isObject(value) ? value[key] : undefined;
  return typeof found === "number" ? found : undefined;
}

function contentBlocks(message: Json | undefined): JsonObject[] {
  const content = isObject(message) ? message.content : undefined;
  if (typeof content === "string") return [{ type: "text", text: content }];
  return Array.isArray(content) ? content.filter(isObject) : [];
}

const joinText = (blocks: JsonObject[]): string =>
  blocks.flatMap((block) => (block.type === "text" ? [block.text] : [])).join("\n");

function toFailureEvent(result: JsonObject): TranscriptEvent {
  const text = joinText(contentBlocks(result));
  const stopped = !text.startsWith("Exit code") && STOPPED.test(text);
  return { type: "tool-failure", callId: stringAt(result, "tool_use_id") ?? "", text, stopped };
}

function userEvents(line: JsonObject): TranscriptEvent[] {
  const blocks = contentBlocks(line.message);
  if (blocks.some((block) => block.type === "tool_result")) {
    return blocks.filter((block) => block.is_error === true).map(toFailureEvent);
  }
  const text = joinText(blocks);
  if (line.isCompactSummary) return [{ type: "summary", text }];
  if (text.startsWith(STOP_FEEDBACK)) {
    return [{ type: "sent-back", reason: text.slice(STOP_FEEDBACK.length).trim() }];
  }
  if (text.startsWith("[Request interrupted by user")) return [{ type: "interruption" }];
  if (line.isMeta || LOCAL_ECHO.test(text) || blocks.length === 0) return [];
  return [
    {
      type: "session",
      id: stringAt(line, "sessionId"),
      cwd: stringAt(line, "cwd"),
      cliVersion: stringAt(line, "version"),
    },
    { type: "prompt", text },
  ];
}

function assistantEvents(line: JsonObject): TranscriptEvent[] {
  const { message } = line;
  // The CLI writes its own errors as answers of a model named "<synthetic>".
  if (!isObject(message) || message.model === "<synthetic>") return [];
  const blocks = contentBlocks(message);
  const text = joinText(blocks);
  const events: TranscriptEvent[] = text ? [{ type: "answer", text }] : [];
  for (const block of blocks.filter(({ type }) => type === "tool_use")) {
    const call = parseToolCall(
      stringAt(block, "name") ?? "",
      block.input,
      stringAt(line, "cwd") ?? ".",
    );
    events.push({ type: "tool-call", callId: stringAt(block, "id") ?? "", call });
  }
  const contextTokens = USAGE_KEYS.reduce(
    (sum, key) => sum + (numberAt(message.usage, key) ?? 0),
    0,
  );
  return contextTokens > 0 ? [...events, { type: "usage", contextTokens }] : events;
}

function hookEvents(attachment: Json | undefined): TranscriptEvent[] {
  if (!isObject(attachment)) return [];
  if (!ANCHORING_EVENTS.includes(stringAt(attachment, "hookEvent") ?? "")) return [];
  if (attachment.type !== "hook_additional_context" && attachment.type !== "hook_success")
    return [];
  return [attachment.content]
    .flat()
    .flatMap((text) => (typeof text === "string" && text ? [{ type: "hook-context", text }] : []));
}

function attachedFiles(attachment: JsonObject): (Json | undefined)[] {
  const { type, files, content } = attachment;
  if (type === "instructions") return Array.isArray(files) ? files : [];
  if (type === "nested_memory") return [content];
  return type === "file" && isObject(content) ? [content.file] : [];
}

function fileEvents(attachment: Json | undefined): TranscriptEvent[] {
  return (isObject(attachment) ? attachedFiles(attachment) : []).map((file) => ({
    type: "instructions",
    text: stringAt(file, "content") ?? "",
  }));
}

function parseKeptLines(metadata: Json | undefined): string[] | undefined {
  const kept = isObject(metadata) ? metadata.preservedMessages : undefined;
  const ids = isObject(kept) ? kept.uuids : undefined;
  return Array.isArray(ids) ? ids.map(String) : undefined;
}

function toCompactionEvent(metadata: Json | undefined): TranscriptEvent {
  const trigger = stringAt(metadata, "trigger");
  return {
    type: "compaction",
    trigger: trigger === "auto" || trigger === "manual" ? trigger : "unknown",
    tokensBefore: numberAt(metadata, "preTokens"),
    tokensAfter: numberAt(metadata, "postTokens"),
    keptLines: parseKeptLines(metadata),
  };
}

function parseEvents(line: JsonObject): TranscriptEvent[] {
  switch (line.type) {
    case "user":
      return userEvents(line);
    case "assistant":
      return assistantEvents(line);
    case "attachment":
      return [...hookEvents(line.attachment), ...fileEvents(line.attachment)];
    case "system":
      return line.subtype === "compact_boundary" ? [toCompactionEvent(line.compactMetadata)] : [];
    case "cost-state": {
      const usd = numberAt(line, "totalCostUSD");
      return usd === undefined || line.hasUnknownModelCost ? [] : [{ type: "cost", usd }];
    }
    default:
      return [];
  }
}

function parseRecords(line: JsonObject): TranscriptRecord[] {
  if (line.isSidechain) return [];
  const at = stringAt(line, "timestamp");
  return parseEvents(line).map((event) => Object.assign(event, { at }));
}

// A quote inside a JSON string is escaped, so these match the line's structure and never its text.
function skips(line: Buffer): boolean {
  const head = line.toString("latin1", 0, 400);
  if (head.startsWith('{"type":"api-request')) return true;
  return (
    head.includes('"role":"user","content":[{"tool_use_id"') && !line.includes('"is_error":true')
  );
}

function candidates(project: string, home: string, env: NodeJS.ProcessEnv): string[] {
  const projects = join(env.CLAUDE_CONFIG_DIR || join(home, ".claude"), "projects");
  if (!existsSync(projects)) return [];
  const prefix = project
    .normalize()
    .replace(/[^a-zA-Z0-9]/g, "-")
    .slice(0, MAX_FOLDER_NAME_LENGTH)
    .toLowerCase();
  return readdirSync(projects, { withFileTypes: true })
    .filter((folder) => folder.name.toLowerCase().startsWith(prefix) && !folder.isFile())
    .flatMap((folder) =>
      readdirSync(join(projects, folder.name))
        .filter((name) => name.endsWith(".jsonl") && !name.startsWith("agent-"))
        .map((name) => join(projects, folder.name, name)),
    );
}

function subagents(file: string, since: number): Transcript[] {
  const folder = join(file.replace(/\.jsonl$/, ""), "subagents");
  const format: TranscriptFormat = {
    ...claudeCodeTranscript,
    parseRecords: (line) => parseRecords({ ...line, isSidechain: false }),
  };
  return (existsSync(folder) ? readdirSync(folder) : [])
    .map((name) => join(folder, name))
    .filter((path) => path.endsWith(".jsonl") && statSync(path).mtimeMs >= since)
    .map((path) => ({ file: path, format }));
}

export const claudeCodeTranscript: TranscriptFormat = {
  recognises: (line) =>
    ["user", "assistant", "attachment", "system"].includes(stringAt(line, "type") ?? "") &&
    ("sessionId" in line || "message" in line || "attachment" in line || "subtype" in line),
  parseRecords,
  lineId: (line) => stringAt(line, "uuid"),
  recordsAllContext: (version) => !isOlder(version, RECORDS_INSTRUCTIONS_FROM),
  subagents,
  skips,
  candidates,
};
