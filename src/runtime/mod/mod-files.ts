import { basename, dirname, join, normalize, resolve } from "pathe";
import type { World } from "../../kinds/world.ts";
import { isPlain, pathBelow } from "../../shell/paths.ts";
import type { Host } from "./host.ts";

const MAX_LINKS = 16;

const nothing = (): undefined => undefined;

function remembering<T>(work: (path: string) => T): (path: string) => T {
  const answers = new Map<string, T>();
  return (path) => {
    const answer = answers.get(path) ?? work(path);
    answers.set(path, answer);
    return answer;
  };
}

/**
 * The disk as one call sees it. Each look is a request of the CLI, so none is made twice. Rules name
 * many paths in the roots and on the way to `guarded`, so one listing of such a folder answers for all.
 */
export function modFiles(
  host: Pick<Host, "stat" | "list" | "read" | "run">,
  roots: string[],
  guarded: string[],
): Pick<World, "stat" | "list" | "read" | "realPath"> {
  const statOf = remembering((path) => host.stat(path, { resolve: true }).catch(nothing));
  const entriesOf = remembering((folder) => host.list(folder).catch(nothing));
  const isListed = (folder: string): boolean =>
    roots.includes(folder) || guarded.some((path) => path.startsWith(`${folder}/`));

  /** Whether listings show that there is no link among these names below a folder. */
  async function holdsNoLink(folder: string, [name, ...rest]: string[]): Promise<boolean> {
    if (name === undefined) return true;
    const entries = isListed(folder) ? await entriesOf(folder) : undefined;
    if (!entries) return false;
    const matching = entries.filter((entry) => entry.name.toLowerCase() === name.toLowerCase());
    if (matching.some((entry) => entry.isLink || entry.name !== name)) return false;
    return matching.length === 0 || holdsNoLink(`${folder}/${name}`, rest);
  }

  const realPath: World["realPath"] = remembering(async (path) => {
    const root = roots.includes(path)
      ? undefined
      : roots.find((each) => path.startsWith(`${each}/`));
    const below = root === undefined ? "" : path.slice(root.length + 1);
    if (root === undefined || !isPlain(below)) return follow(path, 0);
    const [realRoot, isDirect] = await Promise.all([
      realPath(root),
      holdsNoLink(root, below.split("/")),
    ]);
    return isDirect ? pathBelow(realRoot, below) : follow(path, 0);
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
    // Never a pipe or a device, which could keep the mod waiting.
    read: remembering(async (path) =>
      (await statOf(path))?.kind === "file" ? host.read(path).catch(nothing) : undefined,
    ),
    realPath,
  };
}
