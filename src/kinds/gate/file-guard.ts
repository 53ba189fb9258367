import type { Rule } from "../../model/policy.ts";
import type { ShellCommand } from "../../shell/line.ts";
import type { PathSet } from "./files/path-set.ts";
import type { ParsedCall } from "./parsed-call.ts";
import type { World } from "./world.ts";

/** A file's text before and after a change. A missing file has none. */
export interface TextChange {
  /** Called only when it matters, because it may have to ask git. */
  before(): string;
  after: string;
}

export interface TextGuard {
  /** The pattern by which a change breaks the rule, if it does. */
  findBrokenPattern(rule: Rule, change: TextChange, world: World): string | undefined;
  /** What a call did, as a sentence, given those patterns and files in backticks. */
  describe(patterns: string, files: string): string;
}

/** How a kind judges what a call has changed on disk. */
export interface FileGuard {
  pathSet(rule: Rule, roots: string[], world: World): PathSet;
  /** Set where only some changes of a file's text break the rule. It leaves alone what git ignores. */
  text?: TextGuard;
  /** Whether files that git does not know may be added and changed. */
  allowsNewFiles?(rule: Rule): boolean;
  /** Whether the rule lets some commands change its files. */
  hasWriters?(rule: Rule): boolean;
  /** The commands of a call that the rule lets change its files. */
  findWriters?(rule: Rule, parsed: ParsedCall, world: World): Promise<ShellCommand[]>;
  /** What the agent should do to keep the rule. */
  remedy(rule: Rule): string;
}
