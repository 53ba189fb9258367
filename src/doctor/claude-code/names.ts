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

/** Used to detect misspellings of known tools. An unlisted name is never reported as wrong. */
export const TOOLS =
  "Agent AskUserQuestion Bash BashOutput Edit ExitPlanMode Glob Grep Monitor MultiEdit NotebookEdit PowerShell Read Skill Task TodoWrite WebFetch WebSearch Write".split(
    " ",
  );

/** The known tool whose name differs from this one only in letter case. */
export function toolMiscasedAs(name: string): string | undefined {
  return TOOLS.find((tool) => tool !== name && tool.toLowerCase() === name.toLowerCase());
}
