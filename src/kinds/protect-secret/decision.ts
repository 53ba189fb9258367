import { isKnown, type ShellCommand } from "../../shell/line.ts";
import { isListed } from "../../shell/options.ts";
import { pathFrom } from "../../shell/paths.ts";
import { isWithin } from "../../system/paths.ts";
import { displayPath } from "../gate/files/display-path.ts";
import { type PathSet, rulePathSet } from "../gate/files/path-set.ts";
import { membersBelow, withLinkTargets } from "../gate/files/set-members.ts";
import { findTargets, type Target } from "../gate/files/targets.ts";
import { type Decision, unknownIfOpaque } from "../gate/parsed-call.ts";
import { cannotTell, type Ruling } from "../gate/verdict.ts";
import { rootsAround } from "../gate/worktrees.ts";
import type { World } from "../gate/world.ts";
import { searchPrints } from "./search.ts";

function printsVariables({ program, args, output }: ShellCommand): boolean {
  if (isListed("echo printf", program)) return !isKnown(output);
  const isBare = args.every((arg) => arg === "-p");
  return program === "printenv" || (isBare && isListed("env set export declare", program));
}

/**
 * The files that are sourced before a command that prints variables. Sourcing alone reveals
 * nothing.
 */
function sourcedAndPrinted(commands: ShellCommand[]): string[] {
  return commands
    .slice(0, Math.max(commands.findLastIndex(printsVariables), 0))
    .filter(({ program }) => isListed("source .", program))
    .map(({ cwd, args }) => pathFrom(cwd, args[0] ?? ""));
}

async function isPrinted({ search, paths }: Target, path: string, world: World): Promise<boolean> {
  if ((await world.stat(path))?.isFolder !== false) return false;
  const folder = paths.find((each) => isWithin(each, path)) ?? path;
  return !search || searchPrints(search, folder, path, world);
}

function refusal(path: string, world: World, isBelow = false): Ruling {
  const instead = isBelow
    ? "search a narrower folder, or leave that file out of the search."
    : "work without its content, or ask the person for what you need to know.";
  return { outcome: "refuse", reason: `This would read ${displayPath(path, world)}.`, instead };
}

export const decideProtectSecret: Decision = async (rule, parsed, world) => {
  let doubt = unknownIfOpaque(parsed);
  const targets = await findTargets("read", parsed, world);
  const sourced = sourcedAndPrinted(parsed.line.commands);
  if (targets.length + sourced.length === 0) return doubt;

  const reached = [...targets.flatMap(({ paths }) => paths), ...sourced];
  const globBases = {
    roots: await rootsAround(reached, parsed, world),
    home: world.home,
    anywhere: true,
  };
  const named = rulePathSet(rule, globBases);
  const set: PathSet = await withLinkTargets(named, world);
  const loaded = sourced.find(set.has);
  if (loaded) return refusal(loaded, world);

  for (const target of targets) {
    for (const path of target.paths.filter(set.has)) {
      const entry = await world.stat(path);
      // `cat *` names a folder without reading it, and `grep x *` prints only from what matches.
      const isSkipped = entry?.isFolder
        ? !target.below || target.fromBareWildcard
        : entry && target.fromBareWildcard && !(await isPrinted(target, path, world));
      if (!isSkipped) return refusal(path, world);
    }
    const below = await membersBelow(target, set, parsed, world);
    for (const path of below.paths) {
      if (!(await isPrinted(target, path, world))) continue;
      if (target.below === "all") return refusal(path, world, true);
      doubt ??= cannotTell("it copies a folder that holds a secret");
    }
    if (!target.complete) doubt ??= cannotTell("a path is not on the line");
    if (!below.complete) doubt ??= cannotTell("the folder holds too many files to look through");
  }
  return doubt;
};
