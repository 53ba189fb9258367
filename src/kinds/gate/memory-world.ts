import { resolvePath } from "../../system/paths.ts";
import type { World } from "./world.ts";

/** A world with no disk, for a browser. `files` holds text by path from the project root. */
export function memoryWorld(
  files: Record<string, string> = {},
  { projectRoot, home } = { projectRoot: "/project", home: "/home/you" },
): World {
  const texts = new Map(
    Object.entries(files).map(([path, text]) => [resolvePath(projectRoot, path), text]),
  );
  const below = (folder: string): string[][] => {
    const prefix = folder.replace(/\/?$/, "/");
    const paths = [...texts.keys()].filter((path) => path.startsWith(prefix));
    return paths.map((path) => path.slice(prefix.length).split("/"));
  };
  return {
    projectRoot,
    home,
    policyPaths: ["ABP.md", ".abp"],
    masksSecrets: true,
    async stat(path) {
      const text = texts.get(path);
      if (text === undefined && below(path).length === 0) return undefined;
      return { isFolder: text === undefined, size: text?.length ?? 0, modified: 0 };
    },
    async list(folder) {
      const entries = new Map(below(folder).map(([name = "", ...rest]) => [name, rest.length > 0]));
      return [...entries].map(([name, isFolder]) => ({ name, isFolder }));
    },
    read: async (path) => texts.get(path),
    realPath: async (path) => resolvePath(path),
    folding: () => "none",
    findMatches: (pattern, text) => text.match(new RegExp(pattern, "gm")) ?? [],
    freshAfter: async () => 0,
  };
}
