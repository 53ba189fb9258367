import type { Rule } from "../../model/policy.ts";
import type { ToolCall } from "../../model/tool-call.ts";
import type { ShellContext, ShellLine } from "../../shell/line.ts";
import { parseLine, parseSystemLine } from "../../shell/parse-line.ts";
import { pathFrom } from "../../shell/paths.ts";
import { isWindowsPath } from "../../system/paths.ts";
import { cannotTell, type Ruling } from "./verdict.ts";
import type { World } from "./world.ts";

/** A call, parsed once for all the rules that judge it. */
export interface ParsedCall {
  call: ToolCall;
  place: ShellContext;
  /** Has no commands unless this is a shell call. */
  line: ShellLine;
  /** The results that `oncePerCall` has cached. */
  cache: Map<string, unknown>;
}

/** One kind's function for judging a call against a rule. */
export type Decision = (
  rule: Rule,
  parsed: ParsedCall,
  world: World,
) => Promise<Ruling | undefined>;

/** Parses a call. Throws a `LimitError` for one that is too large to judge. */
export function parseCall(call: ToolCall, folders: Omit<ShellContext, "cwd">): ParsedCall {
  const { home, projectRoot } = folders;
  // On Windows a CLI gives its folder with backslashes, or as Git Bash names it.
  const cwd = isWindowsPath(projectRoot) ? pathFrom(projectRoot, call.cwd) : call.cwd;
  const place = { cwd, home, projectRoot };
  const lines = call.actions.filter((action) => action.type === "shell");
  const source = lines.map(({ command }) => command).join("\n");
  const dialect = lines[0]?.dialect;
  const line =
    dialect === "system" ? parseSystemLine(source, place) : parseLine(source, place, dialect);
  return { call: cwd === call.cwd ? call : { ...call, cwd }, place, line, cache: new Map() };
}

/** Computes a value once for a call, and shares it between the rules. */
export function oncePerCall<T>(
  { cache }: Pick<ParsedCall, "cache">,
  key: string,
  compute: () => T,
): T {
  if (!cache.has(key)) cache.set(key, compute());
  return cache.get(key) as T;
}

/** An `unknown` ruling if the line may run commands that the parser cannot see. */
export function unknownIfOpaque({ line }: ParsedCall): Ruling | undefined {
  const [doubt] = line.doubts;
  return doubt ? cannotTell(doubt) : undefined;
}
