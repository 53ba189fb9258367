// Copilot CLI and Cursor run Claude Code's hooks with its tool names and their own input keys.
// The mod bundles this file, so it imports nothing from Node.
import { resolve } from "pathe";
import type { Action, ToolCall } from "../../model/tool-call.ts";
import { stringAt } from "../../system/json.ts";
import { patchActions } from "../patch.ts";
import { optionalText, requiredList, requiredText, textList } from "../tool-input.ts";
import { readToolCall, type ToolReader } from "../tool-readers.ts";
import { VS_CODE_READERS } from "./vs-code-tools.ts";

const filePath = (input: unknown): string => requiredText(input, "file_path", "path");

const readShell = (input: unknown, dialect?: "powershell" | "system"): Action[] => [
  { type: "shell", command: requiredText(input, "command"), dialect },
];

function readReplacement(path: string, change: unknown): Action {
  const added = requiredText(change, "new_string", "new_str");
  return { type: "write", path, added, removed: requiredText(change, "old_string", "old_str") };
}

/** Reads `Write` and `Edit` by their keys, since other CLIs send several tools under each name. */
function readChange(input: unknown): Action[] {
  const patch = typeof input === "string" ? input : optionalText(input, "input", "patch");
  if (patch !== undefined) return patchActions(patch);
  const path = filePath(input);
  const command = stringAt(input, "command");
  if (command === "view") return [{ type: "read", path }];
  if (command === "insert") {
    return [
      { type: "write", path, added: requiredText(input, "new_str", "insert_text"), removed: "" },
    ];
  }
  if (optionalText(input, "old_string", "old_str") !== undefined)
    return [readReplacement(path, input)];
  return [{ type: "write", path, added: requiredText(input, "content", "file_text", "contents") }];
}

function readSearch(input: unknown): Action[] {
  const paths = ["path", "paths", "file_path"]
    .flatMap((key) => textList(input, key))
    .filter(Boolean);
  const glob = stringAt(input, "glob");
  return (paths.length > 0 ? paths : ["."]).map((path) => ({ type: "search", path, glob }));
}

const READERS = new Map<string, ToolReader>(
  Object.entries<ToolReader>({
    Bash: ["shell", (input) => readShell(input)],
    PowerShell: ["shell", (input) => readShell(input, "powershell")],
    Shell: ["shell", (input) => readShell(input, "system")],
    Monitor: ["shell", (input) => (stringAt(input, "command") ? readShell(input) : [])],
    Write: ["write", readChange],
    Edit: ["write", readChange],
    MultiEdit: [
      "write",
      (input) => requiredList(input, "edits").map((edit) => readReplacement(filePath(input), edit)),
    ],
    NotebookEdit: [
      "write",
      (input) => {
        const added = stringAt(input, "new_source") ?? "";
        return [{ type: "write", path: requiredText(input, "notebook_path"), added, removed: "" }];
      },
    ],
    Delete: ["write", (input) => [{ type: "delete", path: filePath(input) }]],
    Read: ["read", (input) => [{ type: "read", path: filePath(input) }]],
    Grep: ["search", readSearch],
    ...VS_CODE_READERS,
  }),
);

/** Converts a call to a `ToolCall`, from Claude Code or from another CLI that runs its hooks. */
export function parseToolCall(tool: string, input: unknown, cwd: string): ToolCall {
  const folder = tool === "Shell" && optionalText(input, "working_directory", "cwd");
  return readToolCall({ tool, input, cwd: folder ? resolve(cwd, folder) : cwd }, READERS.get(tool));
}
