import { basename, dirname, join, normalize, resolve } from "pathe";
import type { World } from "../../kinds/gate/world.ts";
import { memoize } from "../../system/memoize.ts";
import { isSimplePath, isWithin, joinPath } from "../../system/paths.ts";
import type { Host } from "./host.ts";

const MAX_LINKS = 16;

/** Folders that were there at an earlier call. Their listings are asked for along with their parents'. */
const seenFolders = new Set<string>();

const nothing = (): undefined => undefined;

/** A folder that rules name many paths in. */
export interface Root {
  path: string;
  /** No link led to it when the mod was loaded, so none is looked for again. */
  isDirect: boolean;
}

type Disk = Pick<Host, "stat" | "list" | "read" | "run">;

/** Looks at these folders, once for a session. The innermost comes first. */
export function rootsAt(folders: string[], host: Disk): Promise<Root[]> {
  const paths = folders.map((folder) => resolve(folder)).sort((a, b) => b.length - a.length);
  return Promise.all(
    paths.map(async (path) => {
      const stat = await host.stat(path, { resolve: true }).catch(nothing);
      return { path, isDirect: stat?.realPath === path };
    }),
  );
}

/**
 * The disk as one call sees it. Each look is a request of the CLI, so none is made twice. Rules name
 * many paths in the roots and on the way to `guarded`, so one listing of such a folder answers for all.
 */
export function modFiles(
  host: Disk,
  roots: Root[],
  guarded: string[],
): Pick<World, "stat" | "list" | "read" | "realPath"> {
  const statOf = memoize((path) => host.stat(path, { resolve: true }).catch(nothing));
  const entriesOf = memoize((folder) => host.list(folder).catch(nothing));
  const isListed = (folder: string): boolean =>
    roots.some(({ path }) => path === folder) ||
    guarded.some((path) => path.startsWith(`${folder}/`));

  /** The entries of a listed folder by their names in lower case, since some disks ignore case. */
  const indexOf = memoize((folder) => {
    if (!isListed(folder)) return undefined;
    return entriesOf(folder).then((entries) => {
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
      const listing = indexOf(folder);
      folder = `${folder}/${name}`;
      if (folder !== path && seenFolders.has(folder)) void indexOf(folder);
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
    const stat = await statOf(path);
    if (stat?.realPath || dirname(path) === path) return normalize(stat?.realPath ?? path);
    const folder = await follow(dirname(path), links);
    if (!stat?.isLink || links >= MAX_LINKS) return join(folder, basename(path));
    // A link to a file that a write would create. A mod has no call that reads one.
    const { stdout } = await host.run(["readlink", path], { timeoutMs: 5000 });
    return follow(resolve(folder, stdout.replace(/\n$/, "")), links + 1);
  }

  return {
    async stat(path) {
      const stat = await statOf(path);
      if (!stat || (stat.isLink && stat.kind === "other")) return undefined;
      return { isFolder: stat.kind === "dir", size: stat.size, modified: stat.mtimeMs };
    },
    async list(folder) {
      const entries = (await entriesOf(folder)) ?? [];
      return entries.map(({ name, kind }) => ({ name, isFolder: kind === "dir" }));
    },
    read: memoize(async (path) => {
      // Never a pipe or a device, which could keep the mod waiting. Git needs `HEAD` to be a file.
      const isFile = path.endsWith("/.git/HEAD") || (await statOf(path))?.kind === "file";
      return isFile ? host.read(path).catch(nothing) : undefined;
    }),
    realPath,
  };
}
