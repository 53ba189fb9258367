import type { Rule } from "../../model/policy.ts";
import type { ToolCall } from "../../model/tool-call.ts";
import { parseLine } from "../../shell/bash/parse-line.ts";
import type { Place, ShellLine } from "../../shell/line.ts";
import { cannotTell, type Finding } from "./verdict.ts";
import type { World } from "./world.ts";

/** A call, parsed once for all the rules that judge it. */
export interface Subject {
  call: ToolCall;
  place: Place;
  /** It has no commands for a call that is not a shell's. */
  line: ShellLine;
  /** What `once` has worked out. */
  answers: Map<string, unknown>;
}

/** What one kind says about a call. */
export type Decision = (rule: Rule, subject: Subject, world: World) => Promise<Finding | undefined>;

/** Parses a call. Throws a `LimitError` for one that is too large to judge. */
export function subjectOf(call: ToolCall, folders: Omit<Place, "cwd">): Subject {
  const place = { cwd: call.cwd, home: folders.home, projectRoot: folders.projectRoot };
  const source = call.actions.flatMap((action) => (action.type === "shell" ? action.command : []));
  return { call, place, line: parseLine(source.join("\n"), place), answers: new Map() };
}

/** Works something out for the first rule that asks, and keeps it for the others. */
export function once<T>({ answers }: Subject, key: string, work: () => T): T {
  if (!answers.has(key)) answers.set(key, work());
  return answers.get(key) as T;
}

/** The finding for a line that may run more than can be seen. */
export function doubtAbout({ line }: Subject): Finding | undefined {
  const [doubt] = line.doubts;
  return doubt ? cannotTell(doubt) : undefined;
}
