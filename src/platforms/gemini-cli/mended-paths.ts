// Gemini CLI shows a hook a path as the model wrote it, and then mends it. This follows its
// `resolveDefensiveToolPath`, `resolveToRealPath` and `correctPath`.
import { existsSync, readdirSync } from "node:fs";
import { basename, isAbsolute, join, resolve } from "node:path";
import type { Action, ToolCall } from "../../model/tool-call.ts";
import { tryOrUndefined } from "../../system/try-or-undefined.ts";

/** How many folders Gemini CLI searches for a file. It does not count those that git ignores. */
const CLI_FOLDER_LIMIT = 50;
/** This search does count ignored folders, so it needs a much higher limit to reach as far. */
const FOLDER_LIMIT = 20_000;
const USUALLY_IGNORED = /[\\/](?:\.git|node_modules|\.venv)(?:[\\/]|$)/;

const FILE_TOOLS = ["read_file", "write_file", "replace"];

/** A leading `@` is dropped, unless a file or folder really has that name. */
function dropAtSign(path: string, cwd: string): string {
  const [, first = ""] = /^(@[^\\/]*)/.exec(path) ?? [];
  const isLiteral = !first || existsSync(resolve(cwd, first === "@" ? path : first));
  return isLiteral ? path : path.replace(/^@[\\/]*/, "") || path;
}

/** The files below `root` that have the name of `path`, and whose own path ends with it. */
function findByEnding(path: string, root: string): string[] {
  const ending = path.replaceAll("\\", "/");
  const found: string[] = [];
  const queue = [root];
  for (const [index, folder] of queue.entries()) {
    if (index >= FOLDER_LIMIT) break;
    if (index >= CLI_FOLDER_LIMIT && USUALLY_IGNORED.test(folder.slice(root.length))) continue;
    for (const entry of tryOrUndefined(() => readdirSync(folder, { withFileTypes: true })) ?? []) {
      if (entry.isDirectory()) queue.push(join(folder, entry.name));
      else if (entry.name === basename(ending)) found.push(join(folder, entry.name));
    }
  }
  return found.filter((file) => file.replaceAll("\\", "/").endsWith(ending));
}

/** Older releases do not decode `%2E`, so both spellings count. */
function withDecoded(path: string): string[] {
  return [...new Set([path, tryOrUndefined(() => decodeURIComponent(path)) ?? path])];
}

function mendPath(action: Exclude<Action, { type: "shell" }>, { tool, cwd }: ToolCall): string[] {
  if (tool === "grep_search") return withDecoded(action.path);
  if (!FILE_TOOLS.includes(tool)) return [action.path];
  const path = dropAtSign(action.path.replaceAll("\0", ""), cwd);
  const paths = withDecoded(path);
  const editsFile = action.type === "write" && Boolean(action.removed);
  if (!editsFile || isAbsolute(path) || paths.some((each) => existsSync(join(cwd, each))))
    return paths;
  const found = findByEnding(path, cwd);
  return found.length > 0 ? found : paths;
}

/** The call, with the paths that Gemini CLI will really touch. */
export function withMendedPaths(call: ToolCall): ToolCall {
  const actions = call.actions.flatMap((action): Action[] =>
    action.type === "shell"
      ? [action]
      : mendPath(action, call).map((path) => ({ ...action, path })),
  );
  return { ...call, actions };
}
