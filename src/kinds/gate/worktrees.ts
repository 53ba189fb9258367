import { basename, dirname } from "pathe";
import { isKnown, type ShellCommand } from "../../shell/line.ts";
import { isWithin, resolvePath } from "../../system/paths.ts";
import { findCreatedTree } from "./command-repository.ts";
import { oncePerCall, type ParsedCall } from "./parsed-call.ts";
import { findRepository, ruleRoots } from "./repository.ts";
import type { World } from "./world.ts";

/** Another working tree of the project's repository. */
export interface Worktree {
  top: string;
  /** The project's root in it, which is below `top` if the project is a part of the repository. */
  root: string;
  /** False for the main working tree, which holds the repository itself. */
  isLinked: boolean;
}

function addedWorktree(command: ShellCommand): string[] {
  const tree = findCreatedTree(command);
  return tree?.how === "worktree" && isKnown(tree.top) ? [tree.top] : [];
}

async function readLinkedTops(commonFolder: string, world: World): Promise<string[]> {
  const entries = await world.list(`${commonFolder}/worktrees`);
  const tops = entries.map(async ({ name }) => {
    const folder = `${commonFolder}/worktrees/${name}`;
    const dotGit = (await world.read(`${folder}/gitdir`))?.trim();
    return dotGit ? [dirname(resolvePath(folder, dotGit))] : [];
  });
  return (await Promise.all(tops)).flat();
}

/** The repository's working trees besides the project's own, with those that the line adds. */
export function otherWorktrees(parsed: ParsedCall, world: World): Promise<Worktree[]> {
  return oncePerCall(parsed, "worktrees", async () => {
    const project = await findRepository(world.projectRoot, world);
    if (!project) return [];
    const { commonFolder, gitFolder } = project;
    const linked = [
      ...(await readLinkedTops(commonFolder, world)),
      ...parsed.line.commands.flatMap(addedWorktree),
    ];
    const hasMain = gitFolder !== commonFolder && basename(commonFolder) === ".git";
    const own = [project.root, await world.realPath(project.root)];
    const suffix = world.projectRoot.slice(project.root.length);
    return [...linked, ...(hasMain ? [dirname(commonFolder)] : [])]
      .filter((top) => !own.includes(top))
      .map((top) => ({ top, root: top + suffix, isLinked: linked.includes(top) }));
  });
}

/** The folders that a rule's relative paths start from, for a call that affects these paths. */
export async function rootsAround(
  paths: string[],
  parsed: ParsedCall,
  world: World,
): Promise<string[]> {
  const [roots, worktrees] = await Promise.all([
    ruleRoots(parsed, world),
    otherWorktrees(parsed, world),
  ]);
  const reached = worktrees
    .map(({ root }) => root)
    .filter((root) => paths.some((path) => isWithin(root, path) || isWithin(path, root)));
  return [...new Set([...roots, ...reached])];
}
