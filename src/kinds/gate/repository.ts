import { dirname, join, resolve } from "pathe";
import { joinPath } from "../../system/paths.ts";
import { oncePerCall, type ParsedCall } from "./parsed-call.ts";
import type { World } from "./world.ts";

export interface Repository {
  /** The top of the working tree. */
  root: string;
  /** Holds this working tree's `HEAD`. */
  gitFolder: string;
  /** Holds what all the working trees share. */
  commonFolder: string;
}

/** The repository that a folder is in. Reading its files is far quicker than starting git. */
export async function findRepository(
  folder: string,
  world: World,
): Promise<Repository | undefined> {
  const mark = joinPath(folder, ".git");
  const plain = { root: folder, gitFolder: mark, commonFolder: mark };
  // The project is most often a plain repository, whose `HEAD` proves that and is wanted next.
  if (folder === world.projectRoot && (await world.read(`${mark}/HEAD`))) return plain;
  const entry = await world.stat(mark);
  if (!entry)
    return dirname(folder) === folder ? undefined : findRepository(dirname(folder), world);
  if (entry.isFolder) return plain;
  const gitFolder = resolve(folder, (await world.read(mark))?.replace("gitdir:", "").trim() ?? "");
  const common = (await world.read(join(gitFolder, "commondir")))?.trim() ?? ".";
  return { root: folder, gitFolder, commonFolder: resolve(gitFolder, common) };
}

/** The project's root as seen from a folder, which may be in another of its working trees. */
export async function projectRootSeenFrom(folder: string, world: World): Promise<string> {
  if (folder === world.projectRoot) return folder;
  const here = await findRepository(folder, world);
  const project = await findRepository(world.projectRoot, world);
  if (!here || !project || here.root === project.root) return world.projectRoot;
  const isSame =
    (await world.realPath(here.commonFolder)) === (await world.realPath(project.commonFolder));
  return isSame ? here.root + world.projectRoot.slice(project.root.length) : world.projectRoot;
}

/** The folders that a rule's relative paths start from. */
export function ruleRoots(subject: ParsedCall, world: World): Promise<string[]> {
  return oncePerCall(subject, "roots", async () => {
    const checkout = await projectRootSeenFrom(subject.call.cwd, world);
    return [...new Set([checkout, world.projectRoot, await world.realPath(world.projectRoot)])];
  });
}
