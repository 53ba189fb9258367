import { UNKNOWN } from "../../shell/line.ts";
import { joinPath } from "../../system/paths.ts";
import type { Repository } from "../gate/repository.ts";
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

/** The branch that is checked out on disk. */
export async function readHead(repository: Repository | undefined, world: World): Promise<Head> {
  const text = repository && (await world.read(joinPath(repository.gitFolder, "HEAD")));
  const branch = text === undefined ? UNKNOWN : (/^ref: refs\/heads\/(.+)/.exec(text)?.[1] ?? "");
  // With the reftable format, `HEAD` always names `.invalid`, whatever the real branch is.
  return { branch: branch === ".invalid" ? UNKNOWN : branch };
}

/** Whether a ref, such as `heads/main`, exists. */
export async function refExists(
  ref: string,
  repository: Repository | undefined,
  world: World,
): Promise<boolean> {
  if (!repository) return false;
  const loose = await world.stat(`${repository.commonFolder}/refs/${ref}`);
  if (loose) return !loose.isFolder;
  return (
    (await world.read(`${repository.commonFolder}/packed-refs`))?.includes(` refs/${ref}\n`) ??
    false
  );
}
