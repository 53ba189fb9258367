import { workingFolder } from "../../shell/effects.ts";
import { parseInvocation } from "../../shell/invocation.ts";
import { isKnown, type ShellCommand, UNKNOWN } from "../../shell/line.ts";
import { optionValues } from "../../shell/options.ts";
import { pathFrom } from "../../shell/paths.ts";
import { joinPath } from "../../system/paths.ts";
import { findRepository, type Repository } from "../gate/repository.ts";
import type { World } from "../gate/world.ts";

/** The branch that a working tree is on, and the one before it. */
export interface Head {
  branch: string;
  previous?: string;
}

/** Where a git command would run. `tree` identifies the working tree. */
export interface Position {
  tree: string;
  repository: Repository | undefined;
  head: Head;
}

/** The repository that a git or gh command acts on. */
export async function findCommandRepository(
  command: ShellCommand,
  world: World,
): Promise<Repository | undefined> {
  const folder = workingFolder(command);
  if (!isKnown(folder)) return undefined;
  const named =
    optionValues(parseInvocation(command).globals, "--git-dir")[0] ?? command.env.GIT_DIR;
  if (!named) return findRepository(await world.realPath(folder), world);
  const gitFolder = pathFrom(folder, named);
  return { root: folder, gitFolder, commonFolder: gitFolder };
}

/** The branch that is checked out on disk. */
export async function readHead(repository: Repository | undefined, world: World): Promise<Head> {
  const text = repository && (await world.read(joinPath(repository.gitFolder, "HEAD")));
  const branch = text === undefined ? UNKNOWN : (/^ref: refs\/heads\/(.+)/.exec(text)?.[1] ?? "");
  // With the reftable format, `HEAD` always names `.invalid`, whatever the real branch is.
  return { branch: branch === ".invalid" ? UNKNOWN : branch };
}
