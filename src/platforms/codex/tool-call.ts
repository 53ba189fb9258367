import type { Action, ToolCall } from "../../model/tool-call.ts";
import { stringAt } from "../../system/json.ts";
import { patchActions } from "../patch.ts";
import { optionalText, requiredText } from "../tool-input.ts";
import { readToolCall, type ToolReader } from "../tool-readers.ts";

/**
 * Matches a shell command that applies a patch. Codex applies such a patch itself, and also puts a
 * program of this name on the shell's PATH.
 */
const PATCH_IN_SHELL = /\bapply_?patch\b/;

function readShell(input: unknown): Action[] {
  const command = requiredText(input, "command");
  const edits = PATCH_IN_SHELL.test(command) ? patchActions(command) : [];
  return [{ type: "shell", command, dialect: "system" }, ...edits];
}

const READERS = new Map<string, ToolReader>([
  ["Bash", ["shell", readShell]],
  ["apply_patch", ["write", (input) => patchActions(requiredText(input, "command"))]],
  ["view_image", ["read", (input) => [{ type: "read", path: requiredText(input, "path") }]]],
]);

/** Converts a Codex tool call, as its hooks see it, to a `ToolCall`. */
export function parseToolCall(tool: string, input: unknown, cwd: string): ToolCall {
  return readToolCall({ tool, input, cwd }, READERS.get(tool));
}

/** Converts a call as the model made it, with the tool name and input that a hook would get. */
export function parseModelCall(name: string, input: unknown): ToolCall {
  if (typeof input === "string") return parseToolCall(name, { command: input }, ".");
  if (name !== "exec_command" && name !== "shell_command") return parseToolCall(name, input, ".");
  const command = optionalText(input, "cmd", "command");
  return parseToolCall("Bash", { command }, stringAt(input, "workdir") ?? ".");
}
