import type { Action, ToolCall } from "../../model/tool-call.ts";
import { requiredFieldReader } from "../common-wire.ts";
import { patchActions } from "./patch.ts";

/**
 * Matches a shell command that applies a patch. Codex applies such a patch itself, and also puts a
 * program of this name on the shell's PATH.
 */
const PATCH_IN_SHELL = /\bapply_?patch\b/;

function toActions(tool: string, input: unknown): Action[] {
  const text = requiredFieldReader(tool, input);
  switch (tool) {
    case "Bash": {
      const command = text("command");
      const edits = PATCH_IN_SHELL.test(command) ? patchActions(command) : [];
      return [{ type: "shell", command }, ...edits];
    }
    case "apply_patch":
      return patchActions(text("command"));
    case "view_image":
      return [{ type: "read", path: text("path") }];
    default:
      return [];
  }
}

/**
 * Converts a Codex tool call, as its hooks see it, to a `ToolCall`. Throws when it lacks its input.
 */
export function parseToolCall(tool: string, input: unknown, cwd: string): ToolCall {
  return { tool, input, cwd, actions: toActions(tool, input) };
}
