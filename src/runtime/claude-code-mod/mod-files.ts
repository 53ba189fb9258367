import { basename, dirname, join, normalize, resolve } from "pathe";
import { chooseProbe, type Folding, toFolding } from "../../kinds/gate/files/folding.ts";
import type { World } from "../../kinds/gate/world.ts";
import { memoize } from "../../system/memoize.ts";
import { isSimplePath, isWithin, joinPath } from "../../system/paths.ts";
import type { Host } from "./host.ts";

const MAX_LINKS = 16;

/**
 * Folders that existed at an earlier call. Their listings are requested in parallel with their
 * parents'.
 */
const seenFolders = new Set<string>();

const ignoreError = (): undefined => undefined;

/** A folder that rules name many paths in. */
export interface Root {
  path: string;
  /** Its path had no symbolic link when the mod was loaded, so that is not checked again. */
  isDirect: boolean;
  folding: Folding;
}

type Disk = Pick<Host, "stat" | "list" | "read" | "run">;

async function askFolding(folder: string, host: Disk): Promise<Folding> {
  const entries = (await host.list(folder).catch(ignoreError)) ?? [];
  const probe = chooseProbe(entries.map(({ name }) => name));
  if (!probe) return dirname(folder) === folder ? "none" : askFolding(dirname(folder), host);
  const finds = async (name: string): Promise<boolean> =>
    Boolean(await host.stat(join(folder, name), { resolve: true }).catch(ignoreError));
  return toFolding(
    await finds(probe.inOtherCase),
    probe.inOtherForm ? await finds(probe.inOtherForm) : undefined,
  );
}

/** Checks these folders for symbolic links and for how they compare names, once for a session. Returns the innermost first. */
export function inspectRoots(folders: string[], host: Disk): Promise<Root[]> {
  const paths = folders.map((folder) => resolve(folder)).sort((a, b) => b.length - a.length);
  return Promise.all(
    paths.map(async (path) => {
      const stat = await host.stat(path, { resolve: true }).catch(ignoreError);
      return { path, isDirect: stat?.realPath === path, folding: await askFolding(path, host) };
    }),
  );
}

/**
 * File access for one call. Each access is a request to the CLI, so results are cached. Rules name
 * many paths in the roots and in the ancestors of `guarded`, so each of those folders is listed
 * once instead of checking every path in it.
 */
export function modFiles(
  host: Disk,
  roots: Root[],
  guarded: string[],
): Pick<World, "stat" | "list" | "read" | "realPath" | "folding"> {
  const cachedStat = memoize((path) => host.stat(path, { resolve: true }).catch(ignoreError));
  const cachedList = memoize((folder) => host.list(folder).catch(ignoreError));
  const isListed = (folder: string): boolean =>
    roots.some(({ path }) => path === folder) ||
    guarded.some((path) => path.startsWith(`${folder}/`));

  /** The entries of a listed folder by their names in lower case, since some disks ignore case. */
  const indexFolder = memoize((folder) => {
    if (!isListed(folder)) return undefined;
    return cachedList(folder).then((entries) => {
      if (!entries) return undefined;
      seenFolders.add(folder);
      const index = new Map<string, typeof entries>();
      for (const entry of entries) {
        const key = entry.name.toLowerCase();
        index.set(key, [...(index.get(key) ?? []), entry]);
      }
      return index;
    });
  });

  async function realPathBelow(root: Root, path: string): Promise<string> {
    const below = path.slice(root.path.length + 1);
    if (!isSimplePath(below)) return follow(path, 0);
    let folder = root.path;
    for (const name of below.split("/")) {
      const listing = indexFolder(folder);
      folder = `${folder}/${name}`;
      if (folder !== path && seenFolders.has(folder)) void indexFolder(folder);
      const index = await listing;
      const matching = index?.get(name.toLowerCase());
      if (index && !matching) break;
      const isDirect = matching?.every((entry) => !entry.isLink && entry.name === name);
      if (!isDirect) return follow(path, 0);
    }
    return root.isDirect ? path : joinPath(await realPath(root.path), below);
  }

  const realPath: World["realPath"] = memoize((path) => {
    const root = roots.find((each) => each.path !== "/" && isWithin(each.path, path));
    if (root && path !== root.path) return realPathBelow(root, path);
    return root?.isDirect ? Promise.resolve(path) : follow(path, 0);
  });

  async function follow(path: string, links: number): Promise<string> {
    const stat = await cachedStat(path);
    if (stat?.realPath || dirname(path) === path) return normalize(stat?.realPath ?? path);
    const folder = await follow(dirname(path), links);
    if (!stat?.isLink || links >= MAX_LINKS) return join(folder, basename(path));
    // A dangling link, whose target a write would create. The mod API cannot read a link.
    const { stdout } = await host.run(["readlink", path], { timeoutMs: 5000 });
    return follow(resolve(folder, stdout.replace(/\n$/, "")), links + 1);
  }

  return {
    async stat(path) {
      const stat = await cachedStat(path);
      if (!stat || (stat.isLink && stat.kind === "other")) return undefined;
      return { isFolder: stat.kind === "dir", size: stat.size, modified: stat.mtimeMs };
    },
    async list(folder) {
      const entries = (await cachedList(folder)) ?? [];
      return entries.map(({ name, kind }) => ({ name, isFolder: kind === "dir" }));
    },
    read: memoize(async (path) => {
      // Reads regular files only, since a pipe or a device could block the mod. Git requires `HEAD`
      // to be a file.
      const isFile = path.endsWith("/.git/HEAD") || (await cachedStat(path))?.kind === "file";
      return isFile ? host.read(path).catch(ignoreError) : undefined;
    }),
    realPath,
    folding: (path) =>
      (roots.find((root) => isWithin(root.path, path)) ?? roots[0])?.folding ?? "none",
  };
}
