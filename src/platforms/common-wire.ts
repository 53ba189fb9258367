// Codex and Gemini CLI modelled their hooks on Claude Code's, so the three formats have much in common.

import type { HookInput, HookReply, Job, Moment } from "../model/hook-exchange.ts";
import { isObject, type Json, type JsonObject, stringAt } from "../system/json.ts";
import { optionalText, textList } from "./tool-input.ts";

const SOURCES: Record<string, HookInput["source"]> = {
  startup: "startup",
  resume: "resume",
  fork: "resume",
  clear: "clear",
  compact: "compact",
};

const MOMENTS: Record<string, Moment> = {
  SessionStart: "start",
  UserPromptSubmit: "prompt",
  BeforeAgent: "prompt",
  PreToolUse: "before-call",
  BeforeTool: "before-call",
  PostToolUse: "after-call",
  PostToolUseFailure: "after-call",
  AfterTool: "after-call",
  Stop: "stop",
  AfterAgent: "stop",
};

interface Envelope {
  fields: JsonObject;
  tool: string | undefined;
  /** What every platform sends under the same keys. */
  common: HookInput;
}

/** Throws when `json` is not what a CLI sends. */
export function readEnvelope(json: unknown): Envelope {
  if (!isObject(json)) throw new Error("the hook's input is not a JSON object");
  const tool = stringAt(json, "tool_name");

  const event = stringAt(json, "hook_event_name");
  const common = {
    event,
    moment: MOMENTS[event ?? ""],
    callId: stringAt(json, "tool_use_id"),
    result: json.tool_response,
    callMilliseconds: typeof json.duration_ms === "number" ? json.duration_ms : undefined,
    session: optionalText(json, "session_id", "sessionId", "conversation_id") ?? "unknown",
    cwd: stringAt(json, "cwd") || textList(json, "workspace_roots")[0] || process.cwd(),
    transcript: stringAt(json, "transcript_path") || undefined,
    prompt: stringAt(json, "prompt"),
    agent: stringAt(json, "agent_id"),
    source: SOURCES[stringAt(json, "source") ?? ""],
    answer: stringAt(json, "last_assistant_message"),
    sentBack: json.stop_hook_active === true || Number(json.loop_count) > 0,
  };
  return { fields: json, tool, common };
}

/**
 * Serialises a reply: its notice, plus the platform's `refusal` object or else the reply's context.
 */
export function hookOutput(
  hookEventName: string | undefined,
  { notice, context }: HookReply,
  refusal: JsonObject | undefined,
): string {
  const addition =
    context && hookEventName
      ? { hookSpecificOutput: { hookEventName, additionalContext: context } }
      : undefined;
  const output = { ...(notice ? { systemMessage: notice } : {}), ...(refusal ?? addition) };
  return Object.keys(output).length > 0 ? JSON.stringify(output) : "";
}

/** A refusal or a question in the format of Claude Code and Codex. */
export function permissionOrBlock(job: Job, { refuse, ask }: HookReply): JsonObject | undefined {
  if (job !== "tool") return refuse ? { decision: "block", reason: refuse } : undefined;
  const reason = refuse ?? ask;
  if (!reason) return undefined;
  return {
    hookSpecificOutput: {
      hookEventName: "PreToolUse",
      permissionDecision: refuse ? "deny" : "ask",
      permissionDecisionReason: reason,
    },
  };
}

/** A tool's result, for a CLI that takes only text in its place. */
export function resultText(result: Json | undefined): string | undefined {
  return typeof result === "string" || result === undefined ? result : JSON.stringify(result);
}
