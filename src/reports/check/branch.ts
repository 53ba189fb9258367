import type { PathSet } from "../../kinds/gate/files/path-set.ts";
import type { World } from "../../kinds/gate/world.ts";
import type { Commit, FileChange } from "./history.ts";

/** All that a rule is judged by. */
export interface Branch {
  /** The repository's root. */
  top: string;
  changes: FileChange[];
  commits: Commit[];
  /** It has no disk and runs nothing. */
  world: World;
}

/** Something that a branch did. A file is named from the repository's root. */
export interface Fault {
  /** It quotes the policy and names files, and never quotes a file or a commit's message. */
  reason: string;
  file?: string;
  line?: number;
  commit?: string;
  /** The diff does not show whether this breaks the rule, so a person should look. */
  needsReview?: true;
}

export interface RuleJudgement {
  isJudged: boolean;
  /** What the diff cannot show of the rule, as a sentence. */
  limit?: string;
  faults: Fault[];
}

/** Not `join`, which would read a backslash in a file's name as a separator. */
export const absolutePath = ({ top }: Pick<Branch, "top">, path: string): string =>
  path === "." ? top : `${top}/${path}`;

/** Tests a path that is given from the repository's root. */
export function memberTest(branch: Branch, set: PathSet): (path: string) => boolean {
  return (path) => set.has(absolutePath(branch, path));
}
