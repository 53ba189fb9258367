import { join } from "pathe";
import type { Glob } from "../../../shell/line.ts";
import { pathFrom } from "../../../shell/paths.ts";
import { joinPath } from "../../../system/paths.ts";
import type { ParsedCall } from "../parsed-call.ts";
import type { Batch, World } from "../world.ts";
import { findResults } from "./find-results.ts";
import { globMatcher } from "./path-set.ts";
import { isOutOfTime, isSkippedFolder, walkBelow } from "./walk.ts";

/** How many folders one wildcard of a glob is tried in. */
const MAX_FOLDERS = 50_000;

/** More wildcards than this in one name could make the match backtrack for minutes. */
const MAX_STARS = 4;

export interface Listing {
  paths: string[];
  /** Those of `paths` that are folders, where a walk found them. */
  folders?: Set<string>;
  /** False when there may be more. */
  complete: boolean;
}

async function matchBelow(
  starts: string[],
  matches: (relative: string) => boolean,
  parsed: Pick<ParsedCall, "cache">,
  world: World,
): Promise<Listing> {
  const listing: Required<Listing> = { paths: [], folders: new Set(), complete: true };
  for (const start of starts) {
    const collect = ({ paths, folders }: Batch): boolean => {
      for (const path of paths.filter((each) => matches(each.slice(start.length + 1)))) {
        listing.paths.push(path);
        if (folders.has(path)) listing.folders.add(path);
      }
      return false;
    };
    if (!(await walkBelow(start, parsed, world, collect))) listing.complete = false;
  }
  return listing;
}

/** Lists the paths below a folder, breadth first. */
export function listBelow(folder: string, world: World): Promise<Listing> {
  return matchBelow([folder], () => true, { cache: new Map() }, world);
}

async function expandPattern(
  { pattern, dot, anyCase }: Glob,
  cwd: string,
  parsed: ParsedCall,
  world: World,
): Promise<Listing> {
  // The names before the first wildcard or escape may start at a drive, a share or the root.
  const [fixed = ""] = /^[^*?[(\\]*\//.exec(pattern) ?? [];
  let paths = [pathFrom(cwd, fixed)];
  const segments = pattern.slice(fixed.length).split("/").filter(Boolean);
  for (const [index, segment] of segments.entries()) {
    if (paths.length > MAX_FOLDERS || segment.split("*").length > MAX_STARS + 1) {
      return { paths: [], complete: false };
    }
    if (segment === "**") {
      const matches = globMatcher(segments.slice(index).join("/"), dot);
      return matchBelow(paths, matches, parsed, world);
    }
    if (!/(?<!\\)[*?[(]/.test(segment)) {
      paths = paths.map((path) => join(path, segment.replace(/\\(.)/g, "$1")));
      continue;
    }
    const fold = (text: string): string => (anyCase ? text.toLowerCase() : text);
    const matches = globMatcher(fold(segment), dot);
    const found: string[] = [];
    for (const folder of paths) {
      if (isOutOfTime(parsed)) return { paths: [], complete: false };
      for (const { name } of await world.list(folder))
        if (matches(fold(name))) found.push(joinPath(folder, name));
    }
    paths = found;
  }
  return { paths, complete: true };
}

/** The paths that a shell glob, or a word for the results of `find`, stands for. */
export async function expandGlob(
  glob: Glob,
  cwd: string,
  parsed: ParsedCall,
  world: World,
): Promise<Listing> {
  const { find } = glob;
  if (!find) return expandPattern(glob, cwd, parsed, world);
  if (find.name.split("*").length > MAX_STARS + 1) return { paths: [], complete: false };

  const starts = await expandPattern(
    { pattern: find.startPattern, dot: false },
    cwd,
    parsed,
    world,
  );
  const listing: Required<Listing> = { paths: [], folders: new Set(), complete: starts.complete };
  for (const start of starts.paths) {
    const selects = findResults(find, start, cwd);
    const add = (path: string, isFolder: boolean): void => {
      if (!selects(path, isFolder)) return;
      listing.paths.push(path);
      if (isFolder) listing.folders.add(path);
    };
    const entry = await world.stat(start);
    // A folder that is missing may be made earlier on the line, and a skipped one is not walked.
    if (!entry || isSkippedFolder(start)) listing.paths.push(`${start}/${find.name}`);
    if (entry) add(start, entry.isFolder);
    const collect = ({ paths, folders }: Batch): boolean => {
      for (const path of paths) add(path, folders.has(path));
      // The walk is breadth first, so all that follows is at least as deep.
      return (paths.at(-1)?.slice(start.length).split("/").length ?? 0) - 1 > find.maxDepth;
    };
    if (!(await walkBelow(start, parsed, world, collect))) listing.complete = false;
  }
  return listing;
}
