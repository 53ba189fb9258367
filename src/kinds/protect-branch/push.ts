import type { Invocation } from "../../shell/invocation.ts";
import { UNKNOWN } from "../../shell/line.ts";
import { hasOption, operandTexts, optionValues } from "../../shell/options.ts";
import { readGitConfig } from "../gate/git-config.ts";
import type { World } from "../gate/world.ts";
import type { Position } from "./position.ts";

const isHead = (branch: string): boolean => branch === "HEAD" || branch === "@";

/** The branch that a refspec updates. */
function refspecDestination(refspec: string): string {
  if (refspec === ":") return "*";
  const destination = refspec.slice(refspec.lastIndexOf(":") + 1).replace(/^\+/, "");
  return destination.replace(/^(refs\/)?heads\/|^refs\/(?=\*$)/, "");
}

/** The refspecs that git uses when a push names none. */
function defaultRefspecs(settings: string[], remote: string, current: string): string[] {
  const configValues = (key: string): string[] =>
    settings.flatMap((each) => (each.startsWith(`${key}=`) ? each.slice(key.length + 1) : []));
  const mode = configValues("push.default").at(-1);
  let refspecs = configValues(`remote.${remote}.push`);
  if (refspecs.length === 0 && mode === "upstream")
    refspecs = configValues(`branch.${current}.merge`);
  if (refspecs.length === 0) refspecs = [mode === "matching" ? ":" : "HEAD"];
  return remote === UNKNOWN ? [...refspecs, UNKNOWN] : refspecs;
}

/**
 * The branches that a `git push` would update. A name with `*` stands for all that match.
 * `position` reads the disk, so it is called only when the push does not name every branch.
 */
export async function branchesPushed(
  push: Invocation,
  position: () => Promise<Position>,
  world: World,
): Promise<string[]> {
  if (hasOption(push, "--all --mirror")) return ["*"];
  const [, remote = "origin", ...given] = operandTexts(push);
  const refspecs = given.filter((word, index) => word !== "tag" && given[index - 1] !== "tag");
  const usesDefaults = given.length === 0 && !hasOption(push, "--tags");
  let branches = refspecs.map(refspecDestination);
  if (!usesDefaults && !branches.some(isHead)) return branches;

  const { repository, head } = await position();
  if (usesDefaults) {
    const stored = await readGitConfig(repository, world);
    const settings = [...stored, ...optionValues(push.globals, "-c")];
    branches = defaultRefspecs(settings, remote, head.branch).map(refspecDestination);
  }
  return branches.map((branch) => (isHead(branch) ? head.branch : branch));
}
