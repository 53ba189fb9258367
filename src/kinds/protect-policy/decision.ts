import type { ShellCommand } from "../../shell/line.ts";
import { hasOption, isListed, operandTexts, splitArguments } from "../../shell/options.ts";
import { isWithin } from "../../system/paths.ts";
import type { FileGuard } from "../gate/file-guard.ts";
import { judgeChanges } from "../gate/files/judge-changes.ts";
import { type PathSet, pathSetFromPaths } from "../gate/files/path-set.ts";
import type { Decision } from "../gate/parsed-call.ts";
import { resolvePolicyPath, type World } from "../gate/world.ts";

const INSTEAD = "tell the person what should change, and let them change it.";

/** Matches `abp-recipes` by its name, its package file or URL, or the path of its bundle. */
const ABP_COMMAND =
  /(^|[/:])abp-recipes([@#][^/]*|-[\d.]+\.tgz|\/dist\/cli\.cjs|\/src\/cli\/main\.ts)?$/;

function changesInstall({ program, word, args }: ShellCommand): boolean {
  if (!ABP_COMMAND.test(program) && !ABP_COMMAND.test(word)) return false;
  const invocation = splitArguments(args);
  return (
    isListed("install uninstall add init", operandTexts(invocation)[0] ?? "") &&
    !hasOption(invocation, "--dry-run --list --print-prompt --help -h")
  );
}

function policyPathSet(roots: string[], world: World): PathSet {
  const { projectRoot } = world;
  const paths = world.policyPaths
    .map((path) => resolvePolicyPath(world, path))
    .flatMap((path) =>
      isWithin(projectRoot, path)
        ? roots.map((root) => root + path.slice(projectRoot.length))
        : path,
    );
  return pathSetFromPaths(paths);
}

export const policyFiles: FileGuard = {
  pathSet: (_rule, roots, world) => policyPathSet(roots, world),
  remedy: () => INSTEAD,
};

export const decideProtectPolicy: Decision = async (_rule, parsed, world) => {
  if (parsed.line.commands.some(changesInstall)) {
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
