import { existsSync } from "node:fs";
import { findRepository } from "../../kinds/gate/repository.ts";
import type { World } from "../../kinds/gate/world.ts";
import { listWorktrees } from "../../system/git.ts";
import { isWithin } from "../../system/paths.ts";

/** One checkout of the project's repository. */
export interface Worktree {
  /** The real path of its top folder. */
  top: string;
  /** The project's root in it. */
  root: string;
}

/** The project's own worktree, and then the others of its repository. */
export async function findWorktrees(world: World): Promise<Worktree[]> {
  const project = await world.realPath(world.projectRoot);
  const repository = await findRepository(project, world);
  const own = { top: repository?.root ?? project, root: world.projectRoot };
  if (!repository || !existsSync(`${repository.commonFolder}/worktrees`)) return [own];
  const tops = await Promise.all(listWorktrees(project).map((top) => world.realPath(top)));
  const others = tops
    .filter((top) => top !== own.top && existsSync(`${top}/.git`))
    .map((top) => ({ top, root: top + project.slice(own.top.length) }));
  return [own, ...others.filter(({ root }) => existsSync(root))];
}

/** The project's root in the innermost worktree that holds a path. */
export async function findRootHolding(
  path: string,
  worktrees: Worktree[],
  world: World,
): Promise<string | undefined> {
  const real = await world.realPath(path);
  const holding = worktrees.filter(({ top }) => isWithin(top, real));
  return holding.sort((a, b) => b.top.length - a.top.length)[0]?.root;
}
