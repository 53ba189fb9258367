import { resolvePath } from "../../system/paths.ts";
import { findTargets } from "../gate/files/targets.ts";
import { matchRule } from "../gate/matching.ts";
import type { Decision } from "../gate/parsed-call.ts";
import { projectRootSeenFrom } from "../gate/repository.ts";

/** How long a file stays fresh. */
export const FRESH_MINUTES = 30;

export const decideWriteFirst: Decision = async (rule, parsed, world) => {
  const { commands, named, doubt } = matchRule(rule, parsed);
  if (!named) return doubt;

  const all = parsed.line.commands;
  const earlier = commands[0] ? all.slice(0, all.indexOf(commands[0])) : [];
  const writtenOnLine = (await findTargets("change", parsed, world))
    .filter(({ added, command }) => added && command && earlier.includes(command))
    .flatMap(({ paths }) => paths);
  const root = await projectRootSeenFrom(parsed.call.cwd, world);
  const freshAfter = await world.freshAfter(rule);
  for (const given of rule.params.path ?? []) {
    const path = given.startsWith("~/")
      ? resolvePath(world.home, given.slice(2))
      : resolvePath(root, given);
    const entry = await world.stat(path);
    if (writtenOnLine.includes(path) || (entry?.size && entry.modified > freshAfter)) continue;
    const state = entry?.size ? "has not been freshly written" : "is missing or empty";
    return {
      outcome: "refuse",
      reason: `\`${given}\` ${state}, and ${named} needs it first.`,
      instead: `write \`${given}\` now, and try again.`,
    };
  }
  return { outcome: "met", reason: "The file is fresh." };
};
