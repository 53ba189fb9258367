// VS Code runs Claude Code's hooks for every tool, with its own names and keys:
// https://code.visualstudio.com/docs/agent-customization/hooks

import { isAbsolute } from "pathe";
import type { Action } from "../../model/tool-call.ts";
import { escapeRegExp } from "../../system/escape-regexp.ts";
import { isObject, stringAt } from "../../system/json.ts";
import { shellQuote } from "../../system/shell-quote.ts";
import { patchActions } from "../patch.ts";
import { requiredList, requiredText, textList } from "../tool-input.ts";
import type { ToolReader } from "../tool-readers.ts";

const filePath = (input: unknown): string => requiredText(input, "filePath");

const readShell = (input: unknown): Action[] => [
  { type: "shell", command: requiredText(input, "command"), dialect: "system" },
];

const readFile = (input: unknown): Action[] => [{ type: "read", path: filePath(input) }];

function readTask(input: unknown): Action[] {
  const task = isObject(input) ? input.task : undefined;
  const words = [requiredText(task, "command"), ...textList(task, "args").map(shellQuote)];
  return [{ type: "shell", command: words.join(" ") }];
}

function readReplacement(input: unknown): Action {
  const [added, removed] = [requiredText(input, "newString"), requiredText(input, "oldString")];
  return { type: "write", path: filePath(input), added, removed };
}

const readInsertion =
  (key: string) =>
  (input: unknown): Action[] => [
    { type: "write", path: filePath(input), added: textList(input, key).join("\n"), removed: "" },
  ];

/** `includePattern` is a glob from the workspace's root, or an absolute path that may end in one. */
function readSearch(input: unknown): Action[] {
  const { isRegexp, includeIgnoredFiles } = isObject(input) ? input : {};
  const query = requiredText(input, "query");
  const search = {
    type: "search",
    pattern: isRegexp === false ? escapeRegExp(query) : query,
    readsIgnored: includeIgnoredFiles === true,
  } as const;
  const include = stringAt(input, "includePattern") || undefined;
  if (!include || !isAbsolute(include)) return [{ ...search, path: ".", glob: include }];
  const [, path = include, glob] = /^([^*?{]*)\/([^/]*[*?{].*)$/.exec(include) ?? [];
  return [{ ...search, path, glob }];
}

export const VS_CODE_READERS: Record<string, ToolReader> = {
  run_in_terminal: ["shell", readShell],
  send_to_terminal: ["shell", readShell],
  create_and_run_task: ["shell", readTask],
  create_file: [
    "write",
    (input) => [{ type: "write", path: filePath(input), added: stringAt(input, "content") ?? "" }],
  ],
  replace_string_in_file: ["write", (input) => [readReplacement(input)]],
  multi_replace_string_in_file: [
    "write",
    (input) => requiredList(input, "replacements").map(readReplacement),
  ],
  insert_edit_into_file: ["write", readInsertion("code")],
  edit_notebook_file: ["write", readInsertion("newCode")],
  apply_patch: ["write", (input) => patchActions(requiredText(input, "input"))],
  read_file: ["read", readFile],
  view_image: ["read", readFile],
  grep_search: ["search", readSearch],
};
