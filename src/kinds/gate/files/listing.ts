import { basename, join } from "pathe";
import type { Glob } from "../../../shell/line.ts";
import type { World } from "../world.ts";
import { globMatcher } from "./path-set.ts";

const MAX_ENTRIES = 20_000;

/** More wildcards than this in one name could make the match backtrack for minutes. */
const MAX_STARS = 4;

/** These folders are large, and their content is not the project's own. */
const SKIPPED_FOLDERS = [".git", "node_modules", ".venv"];

export interface Listing {
  paths: string[];
  /** False when the walk stopped at its limit. */
  complete: boolean;
}

/** Lists the paths below a folder, breadth first. */
export async function listBelow(folder: string, world: World): Promise<Listing> {
  const paths: string[] = [];
  const folders = [folder];
  for (const parent of folders) {
    if (SKIPPED_FOLDERS.includes(basename(parent))) continue;
    if (paths.length > MAX_ENTRIES) return { paths, complete: false };
    for (const { name, isFolder } of await world.list(parent)) {
      const path = `${parent === "/" ? "" : parent}/${name}`;
      paths.push(path);
      if (isFolder) folders.push(path);
    }
  }
  return { paths, complete: true };
}

/** The paths that a shell glob stands for. */
export async function expandGlob(
  { pattern, dot }: Glob,
  cwd: string,
  world: World,
): Promise<Listing> {
  let paths = [pattern.startsWith("/") ? "/" : cwd];
  let complete = true;
  const segments = pattern.split("/").filter(Boolean);
  for (const [index, segment] of segments.entries()) {
    if (paths.length > MAX_ENTRIES || segment.split("*").length > MAX_STARS + 1) {
      return { paths: [], complete: false };
    }
    if (segment === "**") {
      const matches = globMatcher(segments.slice(index).join("/"), dot);
      const found: string[][] = [];
      for (const folder of paths) {
        const listing = await listBelow(folder, world);
        complete &&= listing.complete;
        found.push(listing.paths.filter((path) => matches(path.slice(folder.length + 1))));
      }
      return { paths: found.flat(), complete };
    }
    if (!/(?<!\\)[*?[(]/.test(segment)) {
      paths = paths.map((path) => join(path, segment.replace(/\\(.)/g, "$1")));
      continue;
    }
    const matches = globMatcher(segment, dot);
    const found: string[] = [];
    for (const folder of paths) {
      for (const { name } of await world.list(folder))
        if (matches(name)) found.push(join(folder, name));
    }
    paths = found;
  }
  return { paths, complete };
}
