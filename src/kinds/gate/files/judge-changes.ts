import type { ShellCommand } from "../../../shell/line.ts";
import { isWithin } from "../../../system/paths.ts";
import { type ParsedCall, unknownIfOpaque } from "../parsed-call.ts";
import { cannotTell, type Ruling } from "../verdict.ts";
import { otherWorktrees, rootsAround, type Worktree } from "../worktrees.ts";
import type { World } from "../world.ts";
import { isIgnoredCache } from "./caches.ts";
import { displayPath } from "./display-path.ts";
import type { PathSet } from "./path-set.ts";
import { findMemberBelow, withLinkTargets } from "./set-members.ts";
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

export interface ProtectedPaths {
  pathSet(roots: string[]): PathSet;
  instead: string;
  /** The commands of the call that may change them. */
  writers?: ShellCommand[];
  /** Whether a member of the set may change all the same. */
  mayChange?(path: string, target: Target): Promise<boolean>;
}

/** Refuses a call that writes, moves or deletes a member of the set. */
export async function judgeChanges(
  { pathSet, instead, writers = [], mayChange }: ProtectedPaths,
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
  const set = await withLinkTargets(pathSet(roots), world);
  for (const target of targets) {
    if (target.command && writers.includes(target.command)) continue;
    const accepts = async (member: string): Promise<boolean> =>
      !(await mayChange?.(member, target)) &&
      (target.access !== "delete" || !(await isIgnoredCache(member, set, parsed, world)));
    let path: string | undefined;
    for (const member of target.paths) {
      if (!set.has(member) || !(await accepts(member))) continue;
      path = member;
      break;
    }
    if (!path) {
      const kept = withoutRemovedWorktrees(set, target, worktrees);
      const below = await findMemberBelow(target, kept, { accepts }, parsed, world);
      if (target.below === "all") path = below.path;
      if (!target.complete) doubt ??= cannotTell("a path is not on the line");
      if (below.path || !below.complete)
        doubt ??= cannotTell("it may change any file below a folder");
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
