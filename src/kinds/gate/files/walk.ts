import { basename } from "pathe";
import { oncePerCall, type ParsedCall } from "../parsed-call.ts";
import type { World } from "../world.ts";

/** All the walks of one call end by then, which is before a hook's own deadline. */
const WALK_SECONDS = 7;

/** The mod lists these at the same time, since each listing is a request to the CLI. */
const FOLDERS_IN_A_BATCH = 64;

/** A tree of at most this many entries is walked in a few milliseconds. */
export const SMALL_TREE = 2000;

/** These folders are large, and their content is not the project's own. */
const SKIPPED_FOLDERS = new Set([".git", "node_modules", ".venv"]);

/** Whether a walk leaves out what is in this folder. */
export const isSkippedFolder = (folder: string): boolean => SKIPPED_FOLDERS.has(basename(folder));

/** The entries of some folders. */
export interface Batch {
  /** Files and folders. */
  paths: string[];
  folders: Set<string>;
}

/** Leaves folders out of a walk once the tree has proved large. Equal keys mean equal tests. */
export interface Pruning {
  key: string;
  skips(folder: string): Promise<boolean>;
}

interface Walk {
  queue: string[];
  /** How many folders of the queue have been listed. */
  listed: number;
  entries: number;
  batches: Promise<Batch>[];
}

async function listNextFolders(walk: Walk, world: World, pruning?: Pruning): Promise<Batch> {
  const parents = walk.queue.slice(walk.listed, walk.listed + FOLDERS_IN_A_BATCH);
  walk.listed += parents.length;
  const prunes = walk.entries > SMALL_TREE ? pruning : undefined;
  const listings = await Promise.all(
    parents.map(async (parent) =>
      prunes && (await prunes.skips(parent)) ? [] : world.list(parent),
    ),
  );
  const batch: Batch = { paths: [], folders: new Set() };
  for (const [index, parent] of parents.entries()) {
    const prefix = parent === "/" ? "/" : `${parent}/`;
    for (const { name, isFolder } of listings[index] ?? []) {
      const path = prefix + name;
      batch.paths.push(path);
      if (isFolder) batch.folders.add(path);
      if (isFolder && !SKIPPED_FOLDERS.has(name)) walk.queue.push(path);
    }
  }
  walk.entries += batch.paths.length;
  return batch;
}

/**
 * Hands `visit` the entries below a folder, breadth first, until it returns true. The rules of a
 * call share one walk, which goes only as far as one of them needs. Returns false if time ran out.
 */
export async function walkBelow(
  folder: string,
  parsed: Pick<ParsedCall, "cache">,
  world: World,
  visit: (batch: Batch) => boolean | Promise<boolean>,
  pruning?: Pruning,
): Promise<boolean> {
  if (isSkippedFolder(folder)) return true;
  const deadline = oncePerCall(parsed, "walk deadline", () => Date.now() + WALK_SECONDS * 1000);
  const walk = oncePerCall(
    parsed,
    `walk ${pruning?.key} ${folder}`,
    (): Walk => ({ queue: [folder], listed: 0, entries: 0, batches: [] }),
  );
  for (let index = 0; ; index += 1) {
    let batch = walk.batches[index];
    if (!batch) {
      if (walk.listed === walk.queue.length) return true;
      if (Date.now() > deadline) return false;
      batch = listNextFolders(walk, world, pruning);
      walk.batches.push(batch);
    }
    if (await visit(await batch)) return true;
  }
}
