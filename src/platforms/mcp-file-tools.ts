// MCP does not say what a tool does to the disk, so file tools are known by their names and arguments.
// The mod bundles this file, so it imports nothing from Node.
import { isAbsolute } from "pathe";
import type { Action, ToolCall, ToolClass } from "../model/tool-call.ts";
import { isObject, stringAt } from "../system/json.ts";
import { optionalText, textList } from "./tool-input.ts";

/** Regular expressions that match at least the names of the file tools of each class. */
export const MCP_TOOL_PATTERNS: Record<ToolClass, string[]> = {
  shell: [],
  write: ["mcp__.*_file.*", "mcp__.*_directory", "mcp__.*__edit_block"],
  read: ["mcp__.*_file.*"],
  search: ["mcp__.*_file.*"],
};

const PATH_KEYS = ["path", "paths", "file_path", "filePath", "relative_path", "pathInProject"];

/** An argument that says on which other machine or service a path lies. */
const REMOTE_KEY =
  /^(?:owner|repo|repository|bucket|container|sandbox|host|server|remote|connection|drive|site|pod|url)_?(?:id|name|alias)?$|^project_?id$/i;
const REMOTE_SERVER =
  /(?:^|[_-])(?:github|gitlab|bitbucket|dropbox|gdrive|google.drive|onedrive|sharepoint|s3|ssh|s?ftp|remote)(?:$|[_-])/i;
const URL_SCHEME = /^[a-z][a-z\d+.-]+:\/\//i;

type FileAction = Exclude<Action, { type: "shell" }>;

const listPaths = (input: unknown): string[] => PATH_KEYS.flatMap((key) => textList(input, key));

const onEachPath =
  (toActions: (path: string, input: unknown) => FileAction | FileAction[]) =>
  (input: unknown): FileAction[] =>
    listPaths(input).flatMap((path) => toActions(path, input));

const content = (input: unknown): string =>
  optionalText(input, "content", "contents", "text") ?? "";

const append = (path: string, input: unknown): FileAction => ({
  type: "write",
  path,
  added: content(input),
  removed: "",
});

function write(path: string, input: unknown): FileAction {
  return stringAt(input, "mode") === "append"
    ? append(path, input)
    : { type: "write", path, added: content(input) };
}

/** An edit's result shows the lines around the change, so it reads the file too. */
function edit(path: string, input: unknown): FileAction[] {
  const { edits, dryRun } = isObject(input) ? input : {};
  const changes = (Array.isArray(edits) ? edits : [input]).map(
    (change): FileAction => ({
      type: "write",
      path,
      added:
        optionalText(change, "newText", "new_text", "new_string", "replace") ?? content(change),
      removed: optionalText(change, "oldText", "old_text", "old_string", "find") ?? "",
    }),
  );
  return [{ type: "read", path }, ...(dryRun === true ? [] : changes)];
}

/** A copy takes the content to a path that no rule may cover, so it reads the file too. */
function copy(input: unknown): FileAction[] {
  const from = optionalText(input, "source", "source_path", "old_path", "from", "path");
  const to = optionalText(input, "destination", "destination_path", "new_path", "to");
  if (from === undefined || to === undefined) return [];
  return [
    { type: "read", path: from },
    { type: "write", path: to, added: "" },
  ];
}

function move(input: unknown): FileAction[] {
  const [from, to] = copy(input);
  return from && to ? [from, { type: "delete", path: from.path }, to] : [];
}

function search(path: string, input: unknown): FileAction {
  return {
    type: "search",
    path,
    pattern: optionalText(input, "substring", "pattern"),
    readsIgnored: true,
  };
}

const FILE_TOOLS: [RegExp, (input: unknown) => FileAction[]][] = [
  [
    /^(?:read|view|get|head|tail)_(?:(?:text|media|binary|multiple)_)?files?$|^get_file_(?:contents?|text_by_path)$/,
    onEachPath((path) => ({ type: "read", path })),
  ],
  [/^(?:write|create|save)_(?:(?:text|new|to)_)?file$|^create_directory$/, onEachPath(write)],
  [/^append_(?:to_)?file$/, onEachPath(append)],
  [/^(?:edit|modify|update|replace_(?:text_)?in)_file$|^edit_block$/, onEachPath(edit)],
  [/^(?:delete|remove)_(?:files?|directory)$/, onEachPath((path) => ({ type: "delete", path }))],
  [/^(?:move|rename)_(?:file|directory)$/, move],
  [/^copy_(?:file|directory)$/, copy],
  [/^(?:search_(?:with)?in|grep)_files$/, onEachPath(search)],
];

/** What a call of an MCP tool does to this machine's files. It is nothing for most tools. */
export function readMcpCall({
  tool,
  input,
}: Pick<ToolCall, "tool" | "input">): Pick<ToolCall, "actions" | "otherCwds"> {
  const [, server = "", name = ""] = /^mcp__(.+)__(.+)$/.exec(tool) ?? [];
  const read = FILE_TOOLS.find(([pattern]) => pattern.test(name))?.[1];
  const keys = isObject(input) ? Object.keys(input).filter((key) => input[key]) : [];
  if (!read || REMOTE_SERVER.test(server) || keys.some((key) => REMOTE_KEY.test(key)))
    return { actions: [] };
  const actions = read(input)
    .map((action) => ({ ...action, path: action.path.replace(/^file:\/\//, "") }))
    .filter(({ path }) => !URL_SCHEME.test(path));
  // A server does not follow the agent's `cd`, so a relative path may start from the project's root.
  return actions.every(({ path }) => isAbsolute(path))
    ? { actions }
    : { actions, otherCwds: ["."] };
}
