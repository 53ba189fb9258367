import type { Rule } from "../../model/policy.ts";
import type { ShellCommand } from "../../shell/line.ts";
import type { PathSet } from "./files/path-set.ts";
import type { ParsedCall } from "./parsed-call.ts";
import type { World } from "./world.ts";

/** How a kind judges what a call has changed on disk. */
export interface FileGuard {
  pathSet(rule: Rule, roots: string[], world: World): PathSet;
  /**
   * Set where only some changes of a file's text break the rule. Returns the pattern that the change
   * added a match of. Such a rule leaves alone what git ignores.
   */
  findAddedPattern?(
    rule: Rule,
    before: () => string,
    after: string,
    world: World,
  ): string | undefined;
  /** The commands of a call that the rule lets change its files. */
  findWriters?(rule: Rule, parsed: ParsedCall, world: World): Promise<ShellCommand[]>;
  /** What the agent should do to keep the rule. */
  remedy(rule: Rule): string;
}
