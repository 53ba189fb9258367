import { relative } from "pathe";
import { isKnown, UNKNOWN } from "../../../shell/line.ts";
import { isWithin } from "../../../system/paths.ts";
import { oncePerCall, type ParsedCall, unknownIfOpaque } from "../parsed-call.ts";
import { cannotTell, type Ruling } from "../verdict.ts";
import type { World } from "../world.ts";
import { type Listing, listBelow } from "./listing.ts";
import { type PathSet, pathSetFromPaths } from "./path-set.ts";
import { changesFiles, findTargets, type Target } from "./targets.ts";

/** The set, with the files that its own members are links to. */
export async function withLinkTargets(set: PathSet, world: World): Promise<PathSet> {
  const real = await Promise.all(set.literals.map((path) => world.realPath(path)));
  const elsewhere = real.filter((path) => !set.literals.includes(path) && !set.has(path));
  if (elsewhere.length === 0) return set;
  const linked = pathSetFromPaths(elsewhere);
  return {
    has: (path) => set.has(path) || linked.has(path),
    literals: [...set.literals, ...linked.literals],
    isOpen: set.isOpen,
  };
}

/** The members of a set that lie below a target that is a folder. */
export async function membersBelow(
  target: Target,
  set: PathSet,
  subject: ParsedCall,
  world: World,
): Promise<Listing> {
  const found = new Set<string>();
  let complete = true;
  for (const folder of target.below ? target.paths.filter(isKnown) : []) {
    const named = set.literals.filter((path) => isWithin(folder, path));
    for (const path of named) found.add(path);
    if (!set.isOpen && named.length === 0 && !set.has(folder)) continue;
    const listing = await oncePerCall(subject, `below ${folder}`, () => listBelow(folder, world));
    complete &&= listing.complete;
    for (const path of listing.paths) if (set.has(path)) found.add(path);
  }
  return { paths: [...found], complete };
}

/** A path as a message shows it. */
export function displayPath(path: string, { projectRoot }: World): string {
  const short = isWithin(projectRoot, path) ? relative(projectRoot, path) || "." : path;
  return `\`${short.replaceAll(UNKNOWN, "…")}\``;
}

/** The finding for a call that writes, moves or deletes a member of the set. */
export async function judgeChanges(
  setOf: () => Promise<PathSet>,
  instead: string,
  subject: ParsedCall,
  world: World,
): Promise<Ruling | undefined> {
  let doubt = unknownIfOpaque(subject);
  if (!changesFiles(subject)) return doubt;

  const [targets, set] = await Promise.all([
    findTargets("change", subject, world),
    setOf().then((named) => withLinkTargets(named, world)),
  ]);
  for (const target of targets) {
    let path = target.paths.find(set.has);
    if (!path) {
      const below = await membersBelow(target, set, subject, world);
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
