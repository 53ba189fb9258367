import type { World } from "../../kinds/gate/world.ts";
import type { TurnEndRole } from "../../kinds/role.ts";
import type { Rule } from "../../model/policy.ts";
import { sha256 } from "../../system/hash.ts";
import { listFiles } from "./list-files.ts";
import type { Worktree } from "./worktrees.ts";

/** Looks at one rule's files, below the project's root in any worktree. */
export interface RuleFiles {
  /** Differs whenever one of the files is written, added or removed. */
  fingerprint(root: string): Promise<string>;
  /** Whether one of the files differs from the commit that the worktree was created at. */
  changedSinceCreation(root: string): Promise<boolean>;
}

export function ruleFiles(
  { rule, role }: { rule: Rule; role: TurnEndRole },
  worktrees: Worktree[],
  world: World,
): RuleFiles {
  const options = { world, worktrees: worktrees.map(({ top }) => top) };
  const select = (root: string, which: "unignored" | "changed"): Promise<string[]> =>
    role.selectFiles(
      rule,
      root,
      (isNamed) => listFiles(root, { ...options, isNamed }, which),
      world,
    );
  return {
    async fingerprint(root) {
      const lines: string[] = [];
      for (const path of (await select(root, "unignored")).sort()) {
        const entry = await world.stat(path);
        if (entry?.isFolder === false) lines.push(`${path} ${entry.size} ${entry.modified}`);
      }
      return sha256(lines.join("\n"));
    },
    changedSinceCreation: async (root) => (await select(root, "changed")).length > 0,
  };
}
