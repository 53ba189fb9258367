import type { Rule } from "../../model/policy.ts";
import type { ToolCall } from "../../model/tool-call.ts";
import { parseLine } from "../../shell/bash/parse-line.ts";
import type { Place, ShellLine } from "../../shell/line.ts";
import { cannotTell, type Ruling } from "./verdict.ts";
import type { World } from "./world.ts";

/** A call, parsed once for all the rules that judge it. */
export interface ParsedCall {
  call: ToolCall;
  place: Place;
  /** It has no commands for a call that is not a shell's. */
  line: ShellLine;
  /** What `once` has worked out. */
  answers: Map<string, unknown>;
}

/** What one kind says about a call. */
export type Decision = (
  rule: Rule,
  subject: ParsedCall,
  world: World,
) => Promise<Ruling | undefined>;

/** Parses a call. Throws a `LimitError` for one that is too large to judge. */
export function parseCall(call: ToolCall, folders: Omit<Place, "cwd">): ParsedCall {
  const place = { cwd: call.cwd, home: folders.home, projectRoot: folders.projectRoot };
  const source = call.actions.flatMap((action) => (action.type === "shell" ? action.command : []));
  return { call, place, line: parseLine(source.join("\n"), place), answers: new Map() };
}

/** Works something out for the first rule that asks, and keeps it for the others. */
export function oncePerCall<T>({ answers }: ParsedCall, key: string, work: () => T): T {
  if (!answers.has(key)) answers.set(key, work());
  return answers.get(key) as T;
}

/** The finding for a line that may run more than can be seen. */
export function unknownIfOpaque({ line }: ParsedCall): Ruling | undefined {
  const [doubt] = line.doubts;
  return doubt ? cannotTell(doubt) : undefined;
}
