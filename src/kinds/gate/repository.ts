import { dirname, join } from "pathe";
import { joinPath, resolvePath } from "../../system/paths.ts";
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
  const dotGit = joinPath(folder, ".git");
  const plain = { root: folder, gitFolder: dotGit, commonFolder: dotGit };
  // Usually the project is a plain repository. Reading `HEAD` confirms that, and it is needed next
  // anyway.
  if (folder === world.projectRoot && (await world.read(`${dotGit}/HEAD`))) return plain;
  const entry = await world.stat(dotGit);
  if (!entry)
    return dirname(folder) === folder ? undefined : findRepository(dirname(folder), world);
  if (entry.isFolder) return plain;
  const gitFolder = resolvePath(
    folder,
    (await world.read(dotGit))?.replace("gitdir:", "").trim() ?? "",
  );
  const common = (await world.read(join(gitFolder, "commondir")))?.trim() ?? ".";
  return { root: folder, gitFolder, commonFolder: resolvePath(gitFolder, common) };
}

/** The project's root as seen from a folder, which may be in another of its working trees. */
export async function projectRootSeenFrom(folder: string, world: World): Promise<string> {
  if (folder === world.projectRoot) return folder;
  const current = await findRepository(folder, world);
  const project = await findRepository(world.projectRoot, world);
  if (!current || !project || current.root === project.root) return world.projectRoot;
  const isSame =
    (await world.realPath(current.commonFolder)) === (await world.realPath(project.commonFolder));
  return isSame ? current.root + world.projectRoot.slice(project.root.length) : world.projectRoot;
}

/** The folders that a rule's relative paths start from. */
export function ruleRoots(parsed: ParsedCall, world: World): Promise<string[]> {
  return oncePerCall(parsed, "roots", async () => {
    const checkout = await projectRootSeenFrom(parsed.call.cwd, world);
    return [...new Set([checkout, world.projectRoot, await world.realPath(world.projectRoot)])];
  });
}
