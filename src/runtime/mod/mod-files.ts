import { basename, dirname, join, normalize, resolve } from "pathe";
import type { World } from "../../kinds/world.ts";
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

/** The disk as one call sees it. Each look is a request of the CLI, so none is made twice. */
export function modFiles(
  host: Host,
  roots: string[],
): Pick<World, "stat" | "list" | "read" | "realPath"> {
  const statOf = remembering((path) => host.stat(path, { resolve: true }).catch(nothing));
  const entriesOf = remembering((folder) => host.list(folder).catch(nothing));

  /** Most paths that rules name start at a root, whose one listing shows that they hold no link. */
  async function realPath(path: string): Promise<string> {
    const root = roots.find((each) => path.startsWith(`${each}/`));
    const names = root ? path.slice(root.length + 1).split("/") : [];
    // Only plain names: a file system may know others by another spelling.
    const isPlain = names.every((name) => /^\.?[\w-][\w.-]*$/.test(name));
    const entries = root && isPlain ? await entriesOf(root) : undefined;
    if (!root || !entries) return follow(path, 0);
    const top = entries.filter(({ name }) => name.toLowerCase() === names[0]?.toLowerCase());
    const mayHoldLink = top.some(({ isLink }) => isLink || names.length > 1);
    return mayHoldLink ? follow(path, 0) : join(await follow(root, 0), ...names);
  }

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
