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

/** Used to spot a known name that is spelled wrongly. A name that is not here is never called wrong. */
export const TOOLS =
  "Agent AskUserQuestion Bash BashOutput Edit ExitPlanMode Glob Grep Monitor MultiEdit NotebookEdit PowerShell Read Skill Task TodoWrite WebFetch WebSearch Write".split(
    " ",
  );

/** The tool that this name would be in another case. */
export function toolMiscasedAs(name: string): string | undefined {
  return TOOLS.find((tool) => tool !== name && tool.toLowerCase() === name.toLowerCase());
}
