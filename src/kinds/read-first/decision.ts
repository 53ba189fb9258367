import { resolvePath } from "../../system/paths.ts";
import { judgeChanges } from "../gate/files/judge-changes.ts";
import { globBases, rulePathSet } from "../gate/files/path-set.ts";
import { findTargets } from "../gate/files/targets.ts";
import { matchRule } from "../gate/matching.ts";
import type { Decision, ParsedCall } from "../gate/parsed-call.ts";
import { projectRootSeenFrom } from "../gate/repository.ts";
import type { World } from "../gate/world.ts";

/** A search shows only some lines, so it does not count. */
async function readsFile(copies: string[], parsed: ParsedCall, world: World): Promise<boolean> {
  const targets = await findTargets("read", parsed, world);
  return targets.some(
    ({ search, paths }) => !search && paths.some((path) => copies.includes(path)),
  );
}

export const decideReadFirst: Decision = async (rule, parsed, world) => {
  if (await world.wasMet?.(rule)) return undefined;
  const [name = ""] = rule.params.read ?? [];
  const fromRoot = (root: string): string =>
    resolvePath(
      root,
      name.replace(/^~(?=\/)/, () => world.home),
    );
  const file = fromRoot(await projectRootSeenFrom(parsed.call.cwd, world));
  // A file that is gone could never be read, which would lock the agent out.
  if ((await world.stat(file))?.isFolder !== false) return undefined;
  if (await readsFile([file, fromRoot(world.projectRoot)], parsed, world)) {
    return { outcome: "met", reason: "This reads the file." };
  }

  const instead = `read \`${name}\` now, and try again.`;
  const { named, doubt } = matchRule(rule, parsed);
  if (named) {
    return {
      outcome: "refuse",
      reason: `\`${name}\` has not been read, and ${named} needs that first.`,
      instead,
    };
  }
  if (!rule.params.path) return doubt;
  const change = await judgeChanges(
    { pathSet: (roots) => rulePathSet(rule, globBases(roots, world)), instead },
    parsed,
    world,
  );
  if (change?.outcome !== "refuse") return doubt ?? change;
  return { ...change, reason: `${change.reason} \`${name}\` has not been read yet.` };
};
