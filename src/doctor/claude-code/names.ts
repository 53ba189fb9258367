import type { HandlerTypes } from "../hook-entries.ts";

export const HANDLER_TYPES: HandlerTypes = {
  command: "command",
  prompt: "prompt",
  agent: "prompt",
  http: "url",
  mcp_tool: "tool",
};

/** The events whose matcher is compared with a tool's name. */
export const TOOL_EVENTS = [
  "PreToolUse",
  "PostToolUse",
  "PostToolUseFailure",
  "PermissionRequest",
  "PermissionDenied",
];
