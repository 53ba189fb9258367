import { isKnown } from "../../../shell/line.ts";
import { isWithin, parentAndName } from "../../../system/paths.ts";
import type { ParsedCall } from "../parsed-call.ts";
import type { Batch, World } from "../world.ts";
import { foldPath } from "./folding.ts";
import { type PathSet, pathSetFromPaths } from "./path-set.ts";
import type { Target } from "./targets.ts";
import { type Pruning, SMALL_TREE, walkBelow } from "./walk.ts";

/** Extends the set with the targets of those of its literal paths that are symbolic links. */
export async function withLinkTargets(set: PathSet, world: World): Promise<PathSet> {
  const real = await Promise.all(set.literals.map((path) => world.realPath(path)));
  const elsewhere = real.filter((path) => !set.literals.includes(path) && !set.has(path));
  if (elsewhere.length === 0) return set;
  const linked = pathSetFromPaths(elsewhere, world);
  return {
    has: (path) => set.has(path) || linked.has(path),
    literals: [...set.literals, ...linked.literals],
    searchFolders: set.searchFolders,
  };
}

/** These folders, less those that are in another of them. */
function outermost(folders: string[]): string[] {
  const all = new Set(folders);
  const isInner = (path: string): boolean => {
    const [parent] = parentAndName(path);
    return parent !== path && (all.has(parent) || isInner(parent));
  };
  return [...all].filter((folder) => !isInner(folder));
}

export interface MemberSearch {
  /** Whether a member counts. */
  accepts(path: string): Promise<boolean>;
  pruning?: Pruning;
}

/** Finds a member of a set below a target that is a folder. `complete` is false if it gave up. */
export async function findMemberBelow(
  target: Target,
  set: PathSet,
  { accepts, pruning }: MemberSearch,
  parsed: ParsedCall,
  world: World,
): Promise<{ path?: string; complete: boolean }> {
  if (!target.below) return { complete: true };
  const folders = outermost([...(target.folders ?? target.paths)].filter(isKnown));
  const folding = world.folding(world.projectRoot);
  const holds = (folder: string, path: string): boolean =>
    isWithin(foldPath(folder, folding), foldPath(path, folding));
  for (const path of set.literals) {
    const isBelow = folders.some((folder) => holds(folder, path));
    if (isBelow && (await accepts(path))) return { path, complete: true };
  }

  const places = [...set.searchFolders, ...set.literals];
  const overlaps = folders.flatMap((folder) =>
    places.some((place) => holds(place, folder))
      ? folder
      : places.filter((place) => holds(folder, place)),
  );
  let path: string | undefined;
  let seen = 0;
  // An effect on only some of the files is never refused, so it is not worth a long walk.
  const givesUp = (): boolean => target.below === "some" && seen > SMALL_TREE;
  const visit = async ({ paths }: Batch): Promise<boolean> => {
    for (const member of paths.filter(set.has)) {
      if (!(await accepts(member))) continue;
      path = member;
      return true;
    }
    seen += paths.length;
    return givesUp();
  };
  for (const folder of outermost(overlaps)) {
    const ended = await walkBelow(folder, parsed, world, visit, pruning);
    if (path || !ended || givesUp()) return { path, complete: path !== undefined };
  }
  return { complete: true };
}
