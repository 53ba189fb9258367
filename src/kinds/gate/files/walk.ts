import { oncePerCall, type ParsedCall } from "../parsed-call.ts";
import type { Batch, World } from "../world.ts";

/** No walk or git query of a call starts after this long, which is before a hook's own deadline. */
const SEARCH_SECONDS = 15;

/** How many folders are listed in one step, before and after the tree has proved large. */
const SMALL_BATCH = 64;
const LARGE_BATCH = 1000;

/** A tree of at most this many entries is walked in a few milliseconds. */
export const SMALL_TREE = 2000;

/** These folders are large, and their content is not the project's own. */
const SKIPPED_FOLDERS = new Set([".git", "node_modules", ".venv"]);

/** Whether a walk leaves out what is in this folder. */
export const isSkippedFolder = (folder: string): boolean =>
  SKIPPED_FOLDERS.has(folder.slice(folder.lastIndexOf("/") + 1));

/** Whether a call has used up its time for finding files. The time starts at the first question. */
export function isOutOfTime(parsed: Pick<ParsedCall, "cache">): boolean {
  return Date.now() > oncePerCall(parsed, "deadline", () => Date.now() + SEARCH_SECONDS * 1000);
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

async function listEach(parents: string[], world: World): Promise<Batch> {
  const listings = await Promise.all(parents.map((parent) => world.list(parent)));
  const batch: Batch = { paths: [], folders: new Set() };
  for (const [index, parent] of parents.entries()) {
    const prefix = parent === "/" ? "/" : `${parent}/`;
    for (const { name, isFolder } of listings[index] ?? []) {
      const path = prefix + name;
      batch.paths.push(path);
      if (isFolder) batch.folders.add(path);
    }
  }
  return batch;
}

async function listNextFolders(walk: Walk, world: World, pruning?: Pruning): Promise<Batch> {
  const isLarge = walk.entries > SMALL_TREE;
  const next = walk.queue.slice(walk.listed, walk.listed + (isLarge ? LARGE_BATCH : SMALL_BATCH));
  walk.listed += next.length;
  const skipped = isLarge && pruning ? await Promise.all(next.map(pruning.skips)) : [];
  const parents = next.filter((_, index) => !skipped[index]);
  const atOnce = parents.length > SMALL_BATCH ? await world.listMany?.(parents) : undefined;
  const batch = atOnce ?? (await listEach(parents, world));
  for (const folder of batch.folders) if (!isSkippedFolder(folder)) walk.queue.push(folder);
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

  const walk = oncePerCall(
    parsed,
    `walk ${pruning?.key} ${folder}`,
    (): Walk => ({ queue: [folder], listed: 0, entries: 0, batches: [] }),
  );
  for (let index = 0; ; index += 1) {
    let batch = walk.batches[index];
    if (!batch) {
      if (walk.listed === walk.queue.length) return true;
      if (isOutOfTime(parsed)) return false;
      batch = listNextFolders(walk, world, pruning);
      walk.batches.push(batch);
    }
    if (await visit(await batch)) return true;
  }
}
