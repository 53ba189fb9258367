import { isWithin } from "../../../system/paths.ts";
import { type ParsedCall, unknownIfOpaque } from "../parsed-call.ts";
import { cannotTell, type Ruling } from "../verdict.ts";
import { otherWorktrees, rootsAround, type Worktree } from "../worktrees.ts";
import type { World } from "../world.ts";
import { displayPath } from "./display-path.ts";
import type { PathSet } from "./path-set.ts";
import { membersBelow, withLinkTargets } from "./set-members.ts";
import { changesFiles, findTargets, type Target } from "./targets.ts";

/** Removing a whole linked worktree is cleaning up, and changes nothing in the project. */
function withoutRemovedWorktrees(set: PathSet, target: Target, worktrees: Worktree[]): PathSet {
  const removed = worktrees.filter(
    ({ top, isLinked }) => isLinked && target.paths.some((path) => isWithin(path, top)),
  );
  if (target.access !== "delete" || removed.length === 0) return set;
  const stays = (path: string): boolean => !removed.some(({ top }) => isWithin(top, path));
  return {
    ...set,
    has: (path) => stays(path) && set.has(path),
    literals: set.literals.filter(stays),
  };
}

/** Refuses a call that writes, moves or deletes a member of the set. */
export async function judgeChanges(
  pathSetFromRoots: (roots: string[]) => PathSet,
  instead: string,
  parsed: ParsedCall,
  world: World,
): Promise<Ruling | undefined> {
  let doubt = unknownIfOpaque(parsed);
  if (!changesFiles(parsed)) return doubt;

  const [targets, worktrees] = await Promise.all([
    findTargets("change", parsed, world),
    otherWorktrees(parsed, world),
  ]);
  const roots = await rootsAround(
    targets.flatMap(({ paths }) => paths),
    parsed,
    world,
  );
  const set = await withLinkTargets(pathSetFromRoots(roots), world);
  for (const target of targets) {
    let path = target.paths.find(set.has);
    if (!path) {
      const below = await membersBelow(
        target,
        withoutRemovedWorktrees(set, target, worktrees),
        parsed,
        world,
      );
      if (target.below === "all") path = below.paths[0];
      if (!target.complete) doubt ??= cannotTell("a path is not on the line");
      if (below.paths.length > 0 || !below.complete) {
        doubt ??= cannotTell("it may change any file below a folder");
      }
    }
    if (path) {
      const verb = target.access === "delete" ? "delete or move" : "write";
      return {
        outcome: "refuse",
        reason: `This would ${verb} ${displayPath(path, world)}.`,
        instead,
      };
    }
  }
  return doubt;
}
