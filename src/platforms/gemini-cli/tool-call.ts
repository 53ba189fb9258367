import { resolve } from "node:path";
import type { Action, ToolCall } from "../../model/tool-call.ts";
import { isObject, stringAt } from "../../system/json.ts";
import { requiredFieldReader } from "../common-wire.ts";

const GLOB_CHARACTER = /[*?[{]/;

function toReadActions(input: unknown): Action[] {
  const patterns = isObject(input) && Array.isArray(input.include) ? input.include : [];
  return patterns
    .map(String)
    .map((path) =>
      GLOB_CHARACTER.test(path)
        ? { type: "search", path: ".", glob: path }
        : { type: "search", path },
    );
}

function toActions(tool: string, input: unknown): Action[] {
  const text = requiredFieldReader(tool, input);
  switch (tool) {
    case "run_shell_command":
      return [{ type: "shell", command: text("command") }];
    case "write_file":
      return [{ type: "write", path: text("file_path"), added: text("content") }];
    case "replace": {
      const [added, removed] = [text("new_string"), text("old_string")];
      return [{ type: "write", path: text("file_path"), added, removed }];
    }
    case "read_file":
      return [{ type: "read", path: text("file_path") }];
    case "read_many_files":
      return toReadActions(input);
    case "grep_search": {
      const glob = stringAt(input, "include_pattern") ?? stringAt(input, "include");
      return [{ type: "search", path: stringAt(input, "dir_path") ?? ".", glob }];
    }
    default:
      return [];
  }
}

/**
 * `mcp_server_tool` does not show where the server's name ends, so a hook's `mcp_context` is
 * preferred.
 */
function normalizeToolName(tool: string, mcp: unknown): string {
  const [server, name] = [stringAt(mcp, "server_name"), stringAt(mcp, "tool_name")];
  return server && name ? `mcp__${server}__${name}` : tool.replace(/^mcp_([^_]+)_/, "mcp__$1__");
}

/** Converts a Gemini CLI tool call to a `ToolCall`. Throws when a known tool lacks its input. */
export function parseToolCall(tool: string, input: unknown, cwd: string, mcp?: unknown): ToolCall {
  const folder = tool === "run_shell_command" ? stringAt(input, "dir_path") : undefined;
  return {
    tool: normalizeToolName(tool, mcp),
    input,
    cwd: folder ? resolve(cwd, folder) : cwd,
    actions: toActions(tool, input),
  };
}
