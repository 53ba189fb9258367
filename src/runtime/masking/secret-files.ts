import { dirname } from "pathe";
import { globBases, type PathSet, pathSetFromGlobs } from "../../kinds/gate/files/path-set.ts";
import { SMALL_TREE, walkBelow } from "../../kinds/gate/files/walk.ts";
import { parseCall } from "../../kinds/gate/parsed-call.ts";
import { rootsAround } from "../../kinds/gate/worktrees.ts";
import type { World } from "../../kinds/gate/world.ts";
import type { Rule } from "../../model/policy.ts";
import { isWithin, joinPath, normalizePath } from "../../system/paths.ts";
import { hookWorld } from "../gates/hook-world.ts";
import { readSessionState, writeSessionState } from "../gates/session-state.ts";
import type { HookContext } from "../hook-context.ts";
import { readNotedFiles } from "./state.ts";

const INDEX = "secret-files";
/** The index is made again once it is this many times as old as it took to make. */
const INDEX_LIFE = 100;
const EXAMPLE_NAME = /[._-](example|sample|template|dist)(\.\w+)?$/;

/** The files that one rule covers, and the readable ones whose values are therefore no secrets. */
export interface RuleFiles {
  covered: string[];
  examples: string[];
}

interface Search {
  world: World;
  sets: { covered: PathSet; excepted: PathSet }[];
  /** The folders in which a covered file may lie. */
  folders: string[];
}

async function prepareSearch(context: HookContext, cwd: string): Promise<Search> {
  const world = hookWorld(context);
  const parsed = parseCall({ tool: "", input: {}, cwd, actions: [] }, world);
  const roots = await rootsAround([cwd], parsed, world);
  const bases = { ...globBases(roots, world), anywhere: true };
  const sets = context.rules.map(({ params: { path = [], except = [] } }: Rule) => ({
    covered: pathSetFromGlobs(path, except, bases),
    excepted: pathSetFromGlobs(except, [], bases),
  }));
  const folders = sets.flatMap(({ covered }) => [...covered.searchFolders, ...covered.literals]);
  return { world, sets, folders: [...new Set(folders)].filter((folder) => folder !== "/") };
}

const isRelevant = ({ sets }: Search, path: string): boolean =>
  sets.some(({ covered, excepted }) => covered.has(path) || excepted.has(path));

/** Walks each folder breadth first, until it has seen `limit` entries there. */
async function walk(search: Search, limit: number): Promise<string[]> {
  const found: string[] = [];
  const cache = new Map();
  for (const folder of search.folders) {
    let seen = 0;
    const list: World["list"] = async (each) => {
      const entries = seen > limit ? [] : await search.world.list(each);
      seen += entries.length;
      return entries;
    };
    // A batch lists its folders at once, so they are queued here for the limit to hold within it.
    let last: Promise<unknown> = Promise.resolve();
    const inTurn: World["list"] = (each) => {
      const next = last.then(() => list(each));
      last = next;
      return next;
    };
    await walkBelow(folder, { cache }, { ...search.world, list: inTurn }, ({ paths, folders }) => {
      for (const path of paths)
        if (!folders.has(path) && isRelevant(search, path)) found.push(path);
      return seen > limit;
    });
  }
  return found;
}

/** Stores the paths of all covered files for the session, unless that was done a short while ago. */
export async function refreshIndex(context: HookContext): Promise<void> {
  const { goodUntil, globs } = readSessionState(context, INDEX);
  const current = JSON.stringify(context.rules.map(({ params }) => params));
  const started = Date.now();
  if (globs === current && Number(goodUntil) > started) return;
  const search = await prepareSearch(context, normalizePath(context.input.cwd));
  const paths = await walk(search, Number.POSITIVE_INFINITY);
  const life = (Date.now() - started) * INDEX_LIFE;
  writeSessionState(context, INDEX, { goodUntil: started + life, globs: current, paths });
}

/**
 * Finds each rule's files without walking a large tree: those in the index, those that the gate has
 * met, their neighbours, and those near the top of the project or above the working folder.
 */
export async function findRuleFiles(context: HookContext, from: string): Promise<RuleFiles[]> {
  const cwd = normalizePath(from);
  const search = await prepareSearch(context, cwd);
  const { world, sets } = search;
  const { paths: indexed } = readSessionState(context, INDEX);
  const noted = readNotedFiles(context);
  const known = [
    ...(Array.isArray(indexed) ? indexed.map(String) : []),
    ...noted,
    ...sets.flatMap(({ covered, excepted }) => [...covered.literals, ...excepted.literals]),
    ...(await walk(search, SMALL_TREE)),
  ];
  const folders = new Set([cwd, ...known.map((path) => dirname(path))]);
  for (let at = cwd; at !== dirname(at) && isWithin(world.projectRoot, at); at = dirname(at))
    folders.add(at);
  const neighbours = [...folders].map(async (folder) =>
    (await world.list(folder)).map(({ name }) => joinPath(folder, name)),
  );
  const paths = [...new Set([...known, ...(await Promise.all(neighbours)).flat()])];
  return sets.map(({ covered, excepted }) => {
    const secrets = paths.filter(covered.has);
    const isExample = (path: string): boolean =>
      excepted.has(path) ||
      (EXAMPLE_NAME.test(path) && secrets.includes(path.replace(EXAMPLE_NAME, "$2")));
    return {
      // The gate also notes the target of a covered link, and a file in another worktree.
      covered: [...new Set([...secrets, ...noted.filter((path) => !excepted.has(path))])],
      examples: paths.filter((path) => !covered.has(path) && isExample(path)),
    };
  });
}
