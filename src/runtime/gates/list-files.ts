import { existsSync } from "node:fs";
import { basename, dirname } from "pathe";
import { listBelow } from "../../kinds/gate/files/listing.ts";
import type { World } from "../../kinds/gate/world.ts";
import {
  filterIgnored,
  listChangedSinceCreation,
  listIgnored,
  listWorkingTree,
} from "../../system/git.ts";

export interface ListOptions {
  world: World;
  /** The real top folders of the project's worktrees. One may lie inside another, but is no part of it. */
  worktrees: string[];
  /** Whether an ignored file or folder with this name is listed. Without it, none is. */
  isNamed?: (name: string) => boolean;
}

/** A name that only a pattern for a folder's whole content ignores, as in `generated/*`. */
const ANY_NAME = "abp-any-name";

/** The ignored files and folders that are named. A folder ends in `/`. */
function findNamedIgnored(folder: string, isNamed: (name: string) => boolean): string[] {
  const ignored = listIgnored(folder);
  const parents = [...new Set(ignored.map(dirname))].filter(
    (parent) => parent !== "." && isNamed(basename(parent)),
  );
  const named = ignored.filter((path) => isNamed(basename(path)));
  // Git also lists a folder that merely holds nothing but ignored files.
  const folders = [
    ...parents.map((path) => `${path}/`),
    ...named.filter((path) => path.endsWith("/")),
  ];
  const probes = folders.map((path) => path + ANY_NAME);
  const wholeFolders = probes.length > 0 ? filterIgnored(folder, probes) : [];
  return [
    ...named.filter((path) => !path.endsWith("/")),
    ...new Set(wholeFolders.map((path) => path.slice(0, -ANY_NAME.length))),
  ];
}

async function listRepository(folder: string, options: ListOptions): Promise<string[]> {
  const isWorktree = options.worktrees.includes(await options.world.realPath(folder));
  return isWorktree || !existsSync(`${folder}/.git`) ? [] : listFiles(folder, options, "unignored");
}

/**
 * The files below a folder, as absolute paths, with those of its submodules and nested repositories
 * and the ignored ones that are named. `changed` leaves out what is as the worktree was created.
 */
export async function listFiles(
  folder: string,
  options: ListOptions,
  which: "all" | "unignored" | "changed",
): Promise<string[]> {
  const tree = listWorkingTree(folder, which === "all");
  if (!tree) return (await listBelow(folder, options.world)).paths;
  const changed = which === "changed" ? listChangedSinceCreation(folder) : undefined;
  const lists = [(changed ?? tree.files).map((path) => `${folder}/${path}`)];
  for (const path of tree.repositories.filter((each) => changed?.includes(each) ?? true)) {
    lists.push(await listRepository(`${folder}/${path}`, options));
  }
  const { isNamed } = options;
  for (const entry of isNamed && which !== "all" ? findNamedIgnored(folder, isNamed) : []) {
    const path = `${folder}/${entry.replace(/\/$/, "")}`;
    if (!entry.endsWith("/")) lists.push([path]);
    else if (existsSync(`${path}/.git`)) lists.push(await listRepository(path, options));
    else lists.push(await listFiles(path, options, "all"));
  }
  return [...new Set(lists.flat())];
}
