import { isListed } from "../../shell/options.ts";
import { pathFrom } from "../../shell/paths.ts";
import { isWithin } from "../../system/paths.ts";
import { displayPath } from "../gate/files/display-path.ts";
import { findMemberBelow, withLinkTargets } from "../gate/files/set-members.ts";
import { findTargets, type Target } from "../gate/files/targets.ts";
import { type Decision, unknownIfOpaque } from "../gate/parsed-call.ts";
import { cannotTell, type Ruling } from "../gate/verdict.ts";
import type { World } from "../gate/world.ts";
import { type Judging, reachesModel, secretSet, showsSourced } from "./reach.ts";
import { ignoredFolderPruning, searchPrints } from "./search.ts";

async function isPrinted(
  { search, paths }: Target,
  path: string,
  { parsed, world }: Judging,
): Promise<boolean> {
  if ((await world.stat(path))?.isFolder !== false) return false;
  const folder = paths.find((each) => isWithin(each, path)) ?? path;
  return !search || searchPrints(search, folder, path, parsed, world);
}

/** `cat *` names a folder without reading it, and `grep x *` prints only from what matches. */
async function isSkipped(target: Target, path: string, judging: Judging): Promise<boolean> {
  const entry = await judging.world.stat(path);
  if (entry?.isFolder) return !target.below || target.fromBareWildcard === true;
  return (
    entry !== undefined &&
    target.fromBareWildcard === true &&
    !(await isPrinted(target, path, judging))
  );
}

function refusal(
  { listedBy }: Partial<Target>,
  path: string,
  world: World,
  isBelow = false,
): Ruling {
  let instead = "work without its content, or ask the person for what you need to know.";
  if (isBelow) instead = "search a narrower folder, or leave that file out of the search.";
  if (listedBy) instead = "use `--stat`, or name the other files after `--`.";
  return { outcome: "refuse", reason: `This would read ${displayPath(path, world)}.`, instead };
}

export const decideProtectSecret: Decision = async (rule, parsed, world) => {
  let doubt = unknownIfOpaque(parsed);
  const targets = await findTargets("read", parsed, world);
  const sourced = parsed.line.commands
    .filter(({ program, elsewhere }) => isListed("source .", program) && !elsewhere)
    .map((command) => ({ command, paths: [pathFrom(command.cwd, command.args[0] ?? "")] }));
  if (targets.length + sourced.length === 0) return doubt;

  const judging = { rule, parsed, world };
  const reached = [...targets, ...sourced].flatMap(({ paths }) => paths);
  const set = await withLinkTargets(await secretSet(reached, judging), world);
  for (const { command, paths } of sourced) {
    const path = paths.find(set.has);
    if (path && (await showsSourced(command, path, judging))) return refusal({}, path, world);
  }

  for (const target of targets) {
    const reaches = (path: string): Promise<boolean> => reachesModel(target, path, judging);
    for (const path of target.paths.filter(set.has)) {
      if (!(await isSkipped(target, path, judging)) && (await reaches(path)))
        return refusal(target, path, world);
    }
    const search = {
      accepts: async (path: string) => (await isPrinted(target, path, judging)) && reaches(path),
      pruning: ignoredFolderPruning(target, parsed, world),
    };
    const below = await findMemberBelow(target, set, search, parsed, world);
    if (below.path && target.below === "all") return refusal(target, below.path, world, true);
    if (below.path) doubt ??= cannotTell("it copies a folder that holds a secret");
    if (!target.complete) doubt ??= cannotTell("a path is not on the line");
    if (!below.complete) doubt ??= cannotTell("the folder holds too many files to look through");
  }
  return doubt;
};
