import type { Action, ToolCall } from "../../model/tool-call.ts";
import { isObject, stringAt } from "../../system/json.ts";

function toActions(tool: string, input: unknown): Action[] {
  const text = (key: string, from: unknown = input): string => {
    const value = stringAt(from, key);
    if (value === undefined) throw new Error(`the ${tool} call has no ${key}`);
    return value;
  };
  const edit = (change: unknown): Action => ({
    type: "write",
    path: text("file_path"),
    added: text("new_string", change),
    removed: text("old_string", change),
  });
  switch (tool) {
    case "Bash":
    case "PowerShell":
      return [{ type: "shell", command: text("command") }];
    case "Monitor":
      return stringAt(input, "command") ? [{ type: "shell", command: text("command") }] : [];
    case "Write":
      return [{ type: "write", path: text("file_path"), added: text("content") }];
    case "Edit":
      return [edit(input)];
    case "MultiEdit":
      return isObject(input) && Array.isArray(input.edits) ? input.edits.map(edit) : [];
    case "NotebookEdit": {
      const added = stringAt(input, "new_source") ?? "";
      return [{ type: "write", path: text("notebook_path"), added, removed: "" }];
    }
    case "Read":
      return [{ type: "read", path: text("file_path") }];
    case "Grep":
      return [
        { type: "search", path: stringAt(input, "path") ?? ".", glob: stringAt(input, "glob") },
      ];
    default:
      return [];
  }
}

/** Converts a Claude Code tool call to a `ToolCall`. Throws when a known tool lacks its input. */
export function parseToolCall(tool: string, input: unknown, cwd: string): ToolCall {
  return { tool, input, cwd, actions: toActions(tool, input) };
}
