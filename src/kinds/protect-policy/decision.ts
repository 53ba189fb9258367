import type { ShellCommand } from "../../shell/line.ts";
import { hasOption, isListed, operandTexts, splitArguments } from "../../shell/options.ts";
import { isWithin } from "../../system/paths.ts";
import { type PathSet, pathSetFromPaths } from "../gate/files/path-set.ts";
import { judgeChanges } from "../gate/files/reach.ts";
import type { Decision } from "../gate/parsed-call.ts";
import { ruleRoots } from "../gate/repository.ts";
import { policyPathIn } from "../gate/world.ts";

const INSTEAD = "tell the person what should change, and let them change it.";

/** Our own command, by its name, by a package file or address, or by the path of its bundle. */
const OURS = /(^|[/:])abp-recipes([@#][^/]*|-[\d.]+\.tgz|\/dist\/cli\.cjs|\/src\/cli\/main\.ts)?$/;

function changesInstall({ program, word, args }: ShellCommand): boolean {
  if (!OURS.test(program) && !OURS.test(word)) return false;
  const parsed = splitArguments(args);
  return (
    isListed("install uninstall", operandTexts(parsed)[0] ?? "") &&
    !hasOption(parsed, "--dry-run --help -h")
  );
}

export const decideProtectPolicy: Decision = async (_rule, subject, world) => {
  if (subject.line.commands.some(changesInstall)) {
    const reason = "Only a person installs or uninstalls the hooks that keep these rules.";
    return { outcome: "refuse", reason, instead: INSTEAD };
  }
  const setOf = async (): Promise<PathSet> => {
    const { projectRoot } = world;
    const roots = await ruleRoots(subject, world);
    const paths = world.policyPaths
      .map((path) => policyPathIn(world, path))
      .flatMap((path) =>
        isWithin(projectRoot, path)
          ? roots.map((root) => root + path.slice(projectRoot.length))
          : path,
      );
    return pathSetFromPaths(paths);
  };
  return judgeChanges(setOf, INSTEAD, subject, world);
};
