import { isKnown } from "../../../shell/line.ts";
import { isWithin } from "../../../system/paths.ts";
import { oncePerCall, type ParsedCall } from "../parsed-call.ts";
import type { World } from "../world.ts";
import { type Listing, listBelow } from "./listing.ts";
import { type PathSet, pathSetFromPaths } from "./path-set.ts";
import type { Target } from "./targets.ts";

/** Extends the set with the targets of those of its literal paths that are symbolic links. */
export async function withLinkTargets(set: PathSet, world: World): Promise<PathSet> {
  const real = await Promise.all(set.literals.map((path) => world.realPath(path)));
  const elsewhere = real.filter((path) => !set.literals.includes(path) && !set.has(path));
  if (elsewhere.length === 0) return set;
  const linked = pathSetFromPaths(elsewhere);
  return {
    has: (path) => set.has(path) || linked.has(path),
    literals: [...set.literals, ...linked.literals],
    hasUnlistedMembers: set.hasUnlistedMembers,
  };
}

/** The members of a set that lie below a target that is a folder. */
export async function membersBelow(
  target: Target,
  set: PathSet,
  parsed: ParsedCall,
  world: World,
): Promise<Listing> {
  const found = new Set<string>();
  let complete = true;
  for (const folder of target.below ? target.paths.filter(isKnown) : []) {
    const named = set.literals.filter((path) => isWithin(folder, path));
    for (const path of named) found.add(path);
    if (!set.hasUnlistedMembers && named.length === 0 && !set.has(folder)) continue;
    const listing = await oncePerCall(parsed, `below ${folder}`, () => listBelow(folder, world));
    complete &&= listing.complete;
    for (const path of listing.paths) if (set.has(path)) found.add(path);
  }
  return { paths: [...found], complete };
}
