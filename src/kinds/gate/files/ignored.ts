import { dirname } from "pathe";
import { isWithin, joinPath } from "../../../system/paths.ts";
import { oncePerCall, type ParsedCall } from "../parsed-call.ts";
import { findRepository } from "../repository.ts";
import type { World } from "../world.ts";
import { type PathSet, pathSetFromGlobs } from "./path-set.ts";

interface IgnoreLine {
  set: PathSet;
  ignores: boolean;
}

function readIgnoreFile(
  file: string,
  folder: string,
  parsed: ParsedCall,
  world: World,
): Promise<IgnoreLine[]> {
  return oncePerCall(parsed, `ignore ${folder} ${file}`, async () =>
    ((await world.read(file)) ?? "")
      .split("\n")
      .map((line) => line.trim())
      .filter((line) => /^!?[^#!~]/.test(line))
      .map((line) => ({
        set: pathSetFromGlobs([line.replace(/^!/, "")], [], { roots: [folder], home: world.home }),
        ignores: !line.startsWith("!"),
      })),
  );
}

/** Whether git's ignore files name a path. The last matching line of the nearest file decides. */
export async function isIgnored(path: string, parsed: ParsedCall, world: World): Promise<boolean> {
  const parent = dirname(path);
  const repository = await oncePerCall(parsed, `repository ${parent}`, () =>
    findRepository(parent, world),
  );
  if (!repository) return false;
  const { root, commonFolder } = repository;
  const files: [file: string, folder: string][] = [];
  for (let folder = parent; isWithin(root, folder); folder = dirname(folder)) {
    files.push([joinPath(folder, ".gitignore"), folder]);
    if (folder === root) break;
  }
  files.push([`${commonFolder}/info/exclude`, root], [`${world.home}/.config/git/ignore`, root]);
  for (const [file, folder] of files) {
    const lines = await readIgnoreFile(file, folder, parsed, world);
    const deciding = lines.findLast(({ set }) => set.has(path));
    if (deciding) return deciding.ignores;
  }
  return false;
}
