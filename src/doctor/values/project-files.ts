import { existsSync } from "node:fs";
import { join, normalize } from "pathe";
import { globMatcher, pathSetFromGlobs } from "../../kinds/gate/files/path-set.ts";
import { listUnignoredFiles, runGit } from "../../system/git.ts";
import { memoize } from "../../system/memoize.ts";
import type { Machine } from "../diagnosis.ts";
import { listNames } from "../folders.ts";
import { similarNameFinder } from "./similar-names.ts";

/** How many paths all the globs together are compared with. After that, a glob is taken to match. */
const MAX_COMPARISONS = 2_000_000;
const MAX_WALKED = 20_000;
const WILDCARD = /[*?[{]/;

interface Listing {
  /** The names in each listed folder, by its absolute path. */
  children: Map<string, Set<string>>;
  names: Set<string>;
}

function walk(project: string): string[] | undefined {
  const paths = listNames(project);
  for (const path of paths) {
    if (paths.length > MAX_WALKED) return undefined;
    if (/(^|\/)(node_modules|\.git)$/.test(path)) continue;
    for (const name of listNames(join(project, path))) paths.push(`${path}/${name}`);
  }
  return paths;
}

/** The project's files. An ignored folder is listed without its contents. */
function listProject(project: string): Listing | undefined {
  const unignored = listUnignoredFiles(project);
  const args = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"];
  const paths = unignored
    ? unignored.concat(runGit(project, args)?.split("\0") ?? [])
    : walk(project);
  if (!paths) return undefined;
  const listing: Listing = { children: new Map(), names: new Set() };
  for (const path of paths) {
    let folder = project;
    for (const name of path.split("/").filter(Boolean)) {
      listing.children.set(folder, (listing.children.get(folder) ?? new Set<string>()).add(name));
      listing.names.add(name);
      folder = `${folder}/${name}`;
    }
  }
  return listing;
}

/** The folders from which the gate reads a glob, and the rest of it. */
function anchor(glob: string, { project, home }: Machine): { starts: string[]; rest: string } {
  if (/^~(\/|$)/.test(glob)) return { starts: [home], rest: glob.slice(2) };
  return { starts: /^(\/|[A-Za-z]:)/.test(glob) ? [project, ""] : [project], rest: glob };
}

/** Makes a test of whether a glob surely names nothing that exists. */
export function unmatchedGlobTester(machine: Machine): (glob: string) => boolean {
  const project = normalize(machine.project);
  const list = memoize(listProject);
  let comparisons = 0;
  const isOverBudget = (): boolean => ++comparisons > MAX_COMPARISONS;

  function mayMatchBelow(
    folder: string,
    has: (path: string) => boolean,
    listing: Listing,
  ): boolean {
    for (const name of listing.children.get(folder) ?? []) {
      const path = `${folder}/${name}`;
      // The gate's test also tries each folder above a path, so it costs several comparisons.
      comparisons += 9;
      if (isOverBudget() || has(path) || mayMatchBelow(path, has, listing)) return true;
    }
    return false;
  }

  function mayMatchName(name: string): boolean {
    if (existsSync(join(project, name))) return true;
    const names = list(project)?.names;
    if (!names || !WILDCARD.test(name)) return names?.has(name) ?? true;
    const matches = globMatcher(name);
    for (const each of names) if (isOverBudget() || matches(each)) return true;
    return false;
  }

  function mayMatch(given: string): boolean {
    const glob = given.replace(/(?<=.)(\/\*\*(\/\*)?|\/)$/, "");
    const name = glob.replace(/^\*\*\//, "");
    if ((name !== glob || !/\/./.test(given)) && !/\/|^~$/.test(name)) return mayMatchName(name);

    const { starts, rest } = anchor(glob, machine);
    const segments = rest.split("/");
    const at = segments.findIndex((segment) => WILDCARD.test(segment));
    return starts.some((start) => {
      const fixed = join(start, segments.slice(0, at < 0 ? undefined : at).join("/"));
      if (!existsSync(fixed)) return false;
      const listing = at < 0 ? undefined : list(project);
      // A folder outside the project, an ignored one or a submodule is not listed.
      if (!listing?.children.has(fixed)) return true;
      const { has } = pathSetFromGlobs([given], [], { roots: [project], home: machine.home });
      return mayMatchBelow(fixed, has, listing);
    });
  }
  return memoize((glob) => !mayMatch(glob));
}

/** The glob with its first missing name replaced by a similar one that is in the same folder. */
export function correctGlob(glob: string, machine: Machine): string | undefined {
  const { starts, rest } = anchor(glob, machine);
  const segments = rest.split("/");
  const pathTo = (count: number): string => join(starts[0] ?? "", ...segments.slice(0, count));
  const at = segments.findIndex((_, index) => !existsSync(pathTo(index + 1)));
  const missing = segments[at];
  if (!missing || WILDCARD.test(missing)) return undefined;
  const meant = similarNameFinder(listNames(pathTo(at)))(missing);
  return meant && glob.slice(0, glob.length - rest.length) + segments.with(at, meant).join("/");
}
