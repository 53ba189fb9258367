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
export function modFiles(host: Host): Pick<World, "stat" | "list" | "read" | "realPath"> {
  const statOf = remembering((path) => host.stat(path, { resolve: true }).catch(nothing));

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
    list: remembering(async (folder) => {
      const entries = await host.list(folder).catch(() => []);
      return entries.map(({ name, kind }) => ({ name, isFolder: kind === "dir" }));
    }),
    // Never a pipe or a device, which could keep the mod waiting.
    read: remembering(async (path) =>
      (await statOf(path))?.kind === "file" ? host.read(path).catch(nothing) : undefined,
    ),
    realPath: remembering((path) => follow(path, 0)),
  };
}
