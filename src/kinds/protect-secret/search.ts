import type { SearchFilter } from "../../shell/effect.ts";
import { isKnown } from "../../shell/line.ts";
import { isWithin } from "../../system/paths.ts";
import { isIgnored } from "../gate/files/ignored.ts";
import { pathSetFromGlobs } from "../gate/files/path-set.ts";
import type { Target } from "../gate/files/targets.ts";
import type { Pruning } from "../gate/files/walk.ts";
import { oncePerCall, type ParsedCall } from "../gate/parsed-call.ts";
import type { World } from "../gate/world.ts";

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
  parsed: ParsedCall,
  world: World,
): Promise<boolean> {
  const names = (globs: string[]): boolean =>
    pathSetFromGlobs(globs, [], { roots: [folder, world.projectRoot], home: world.home }).has(path);
  if (names(search.exclude)) return false;
  if (search.include.length > 0) {
    if (!names(search.include)) return false;
  } else {
    if (search.skipsHidden && path.slice(folder.length).includes("/.")) return false;
    if (search.skipsIgnored && (await isIgnored(path, parsed, world))) return false;
  }
  const text = await world.read(path);
  return text === undefined || (search.patterns?.some((each) => mayMatch(each, text)) ?? true);
}

/** Leaves out the ignored folders near the top, where build output is, if a search skips them. */
export function ignoredFolderPruning(
  { search, paths: [start = ""] }: Target,
  parsed: ParsedCall,
  world: World,
): Pruning | undefined {
  // A glob that matches a folder makes a search enter it, even if it is ignored.
  if (!search?.skipsIgnored || !search.include.every((glob) => glob.startsWith("*.")))
    return undefined;
  const ignores = (folder: string): Promise<boolean> =>
    oncePerCall(parsed, `ignored ${folder}`, () => isIgnored(folder, parsed, world));
  return {
    key: `ignored ${start}`,
    async skips(folder) {
      if (!isWithin(start, folder) || (await ignores(start))) return false;
      return ignores(start + folder.slice(start.length).split("/", 3).join("/"));
    },
  };
}
