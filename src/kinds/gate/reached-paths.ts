import type { ToolCall } from "../../model/tool-call.ts";
import type { Effect } from "../../shell/effect.ts";
import { programEffects, redirectEffects, workingFolder } from "../../shell/effects.ts";
import { type ShellCommand, type ShellLine, UNKNOWN } from "../../shell/line.ts";
import { pathFrom } from "../../shell/paths.ts";
import { listStrings } from "../../system/json.ts";
import { resolvePath } from "../../system/paths.ts";
import { parseCall } from "./parsed-call.ts";
import { gitSubcommand, isReadOnly } from "./read-only.ts";
import type { World } from "./world.ts";

/** The name of a tool that only looks, among the tools whose effect is not known. */
const LOOKING_TOOL = /(^|_)(read|list|ls|glob|grep|search|view|get|todo)/i;

/** A text as a whole, and each of its words that has a slash. */
function findPathWords(text: string): string[] {
  const words = text.split(/[\s"'`=,;()]+/).filter((word) => word.includes("/"));
  return [text, ...words].filter((word) => word && word.length < 1024);
}

function commandPaths(command: ShellCommand, line: ShellLine): string[] {
  const folder = workingFolder(command);
  const changedFrom = (start: string, effects: Effect[]): string[] =>
    effects.filter(({ access }) => access !== "read").map(({ path }) => pathFrom(start, path));
  const written = [
    ...changedFrom(command.cwd, redirectEffects(command)),
    ...changedFrom(folder, programEffects(command, line)),
  ];
  if (isReadOnly(command) || gitSubcommand(command) === "worktree") return written;
  const input = command.input.replaceAll(UNKNOWN, " ").trim();
  const words = [command.word, ...command.args, input].flatMap(findPathWords);
  return [...written, folder, ...words.map((word) => pathFrom(folder, word))];
}

/**
 * The paths at or below which a call may have changed files: what it is seen to write, and what it
 * names to a program or a tool that is not known to only read. They may hold `UNKNOWN`.
 */
export function listReachedPaths(call: ToolCall, world: World): string[] {
  if (call.actions.length === 0) {
    const texts = call.isScript || LOOKING_TOOL.test(call.tool) ? [] : listStrings(call.input);
    return texts.flatMap(findPathWords).map((word) => resolvePath(call.cwd, word));
  }
  const { line } = parseCall(call, world);
  return [
    ...call.actions.flatMap((action) =>
      action.type === "write" || action.type === "delete" ? resolvePath(call.cwd, action.path) : [],
    ),
    ...line.commands.flatMap((command) => commandPaths(command, line)),
  ];
}
