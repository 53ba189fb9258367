import { resolve } from "node:path";
import type { Action, ToolCall } from "../../model/tool-call.ts";
import { isObject, stringAt } from "../../system/json.ts";
import { optionalText, requiredText } from "../tool-input.ts";
import { readToolCall, type ToolReader } from "../tool-readers.ts";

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

const filePath = (input: unknown): string => requiredText(input, "file_path");

function readReplacement(input: unknown): Action[] {
  const [added, removed] = [requiredText(input, "new_string"), requiredText(input, "old_string")];
  return [{ type: "write", path: filePath(input), added, removed }];
}

function readSearch(input: unknown): Action[] {
  const glob = optionalText(input, "include_pattern", "include");
  const readsIgnored = isObject(input) && input.no_ignore === true;
  return [{ type: "search", path: stringAt(input, "dir_path") || ".", glob, readsIgnored }];
}

const READERS = new Map<string, ToolReader>(
  Object.entries<ToolReader>({
    run_shell_command: [
      "shell",
      (input) => [{ type: "shell", command: requiredText(input, "command"), dialect: "system" }],
    ],
    write_file: [
      "write",
      (input) => [{ type: "write", path: filePath(input), added: requiredText(input, "content") }],
    ],
    replace: ["write", readReplacement],
    read_file: ["read", (input) => [{ type: "read", path: filePath(input) }]],
    read_many_files: ["read", toReadActions],
    grep_search: ["search", readSearch],
  }),
);

/**
 * `mcp_server_tool` does not show where the server's name ends, so a hook's `mcp_context` is
 * preferred.
 */
function normalizeToolName(tool: string, mcp: unknown): string {
  // Gemini CLI still runs this tool under its former name.
  if (tool === "search_file_content") return "grep_search";
  const [server, name] = [stringAt(mcp, "server_name"), stringAt(mcp, "tool_name")];
  return server && name ? `mcp__${server}__${name}` : tool.replace(/^mcp_([^_]+)_/, "mcp__$1__");
}

/** Converts a Gemini CLI tool call to a `ToolCall`. */
export function parseToolCall(tool: string, input: unknown, cwd: string, mcp?: unknown): ToolCall {
  const folder = tool === "run_shell_command" ? stringAt(input, "dir_path") : undefined;
  const call = {
    tool: normalizeToolName(tool, mcp),
    input,
    cwd: folder ? resolve(cwd, folder) : cwd,
  };
  return readToolCall(call, READERS.get(call.tool));
}
