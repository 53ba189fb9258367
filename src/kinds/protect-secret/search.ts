import { dirname, join } from "pathe";
import type { SearchFilter } from "../../shell/effect.ts";
import { isKnown } from "../../shell/line.ts";
import { isWithin } from "../../system/paths.ts";
import { pathSetFromGlobs } from "../gate/files/path-set.ts";
import { findRepository } from "../gate/repository.ts";
import type { World } from "../gate/world.ts";

async function isIgnored(path: string, world: World): Promise<boolean> {
  const root = (await findRepository(dirname(path), world))?.root;
  if (!root) return false;
  // The last matching line of the nearest `.gitignore` decides.
  for (let folder = dirname(path); isWithin(root, folder); folder = dirname(folder)) {
    const lines = (await world.read(join(folder, ".gitignore")))?.split("\n") ?? [];
    const globBases = { roots: [folder], home: world.home };
    const deciding = lines
      .map((line) => line.trim())
      .filter((line) => /^!?[^#!~]/.test(line))
      .findLast((line) => pathSetFromGlobs([line.replace(/^!/, "")], [], globBases).has(path));
    if (deciding) return !deciding.startsWith("!");
    if (folder === root) break;
  }
  return false;
}

/**
 * Whether a pattern may match the text, in any dialect of regular expression. It is false only
 * when each alternative needs a run of plain characters that the text does not have.
 */
function mayMatch(pattern: string, text: string): boolean {
  if (pattern.length > 1000 || !isKnown(pattern) || /\[[^\]]*\||\\[^bBdDsSwW\W]|\(\?/.test(pattern))
    return true;
  if (/\)\\?[*?{]/.test(pattern)) return true;
  const lower = text.toLowerCase();
  return pattern.split(/\\?\||\n/).some((alternative) => {
    const needed = alternative.replace(/\[.*\]|.?\\?\{.*\}|\\\w|\w\\?[*?]/g, " ");
    return (needed.toLowerCase().match(/\w+/g) ?? []).every((run) => lower.includes(run));
  });
}

/** Whether a search below `folder` would print from the file at `path`. */
export async function searchPrints(
  search: SearchFilter,
  folder: string,
  path: string,
  world: World,
): Promise<boolean> {
  const names = (globs: string[]): boolean =>
    pathSetFromGlobs(globs, [], { roots: [folder, world.projectRoot], home: world.home }).has(path);
  if (names(search.exclude)) return false;
  if (search.include.length > 0) {
    if (!names(search.include)) return false;
  } else {
    if (search.skipsHidden && path.slice(folder.length).includes("/.")) return false;
    if (search.skipsIgnored && (await isIgnored(path, world))) return false;
  }
  const text = await world.read(path);
  return text === undefined || (search.patterns?.some((each) => mayMatch(each, text)) ?? true);
}
