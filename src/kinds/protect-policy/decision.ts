import { isWithin } from "../../system/paths.ts";
import type { FileGuard } from "../gate/file-guard.ts";
import { judgeChanges } from "../gate/files/judge-changes.ts";
import { type PathSet, pathSetFromPaths } from "../gate/files/path-set.ts";
import { runsOwnCommand } from "../gate/own-command.ts";
import type { Decision } from "../gate/parsed-call.ts";
import { resolvePolicyPath, type World } from "../gate/world.ts";

const INSTEAD = "tell the person what should change, and let them change it.";

function policyPathSet(roots: string[], world: World): PathSet {
  const { projectRoot } = world;
  const paths = world.policyPaths
    .map((path) => resolvePolicyPath(world, path))
    .flatMap((path) =>
      isWithin(projectRoot, path)
        ? roots.map((root) => root + path.slice(projectRoot.length))
        : path,
    );
  return pathSetFromPaths(paths, world);
}

export const policyFiles: FileGuard = {
  pathSet: (_rule, roots, world) => policyPathSet(roots, world),
  remedy: () => INSTEAD,
};

export const decideProtectPolicy: Decision = async (_rule, parsed, world) => {
  if (parsed.line.commands.some((each) => runsOwnCommand("install uninstall add init", each))) {
    const reason =
      "Only a person changes these rules, or installs or uninstalls the hooks that keep them.";
    return { outcome: "refuse", reason, instead: INSTEAD };
  }
  return judgeChanges(
    { pathSet: (roots) => policyPathSet(roots, world), instead: INSTEAD },
    parsed,
    world,
  );
};
