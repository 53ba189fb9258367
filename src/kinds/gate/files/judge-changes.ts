import { type ParsedCall, unknownIfOpaque } from "../parsed-call.ts";
import { cannotTell, type Ruling } from "../verdict.ts";
import type { World } from "../world.ts";
import { displayPath } from "./display-path.ts";
import type { PathSet } from "./path-set.ts";
import { membersBelow, withLinkTargets } from "./set-members.ts";
import { changesFiles, findTargets } from "./targets.ts";

/** Refuses a call that writes, moves or deletes a member of the set. */
export async function judgeChanges(
  loadPathSet: () => Promise<PathSet>,
  instead: string,
  parsed: ParsedCall,
  world: World,
): Promise<Ruling | undefined> {
  let doubt = unknownIfOpaque(parsed);
  if (!changesFiles(parsed)) return doubt;

  const [targets, set] = await Promise.all([
    findTargets("change", parsed, world),
    loadPathSet().then((named) => withLinkTargets(named, world)),
  ]);
  for (const target of targets) {
    let path = target.paths.find(set.has);
    if (!path) {
      const below = await membersBelow(target, set, parsed, world);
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
