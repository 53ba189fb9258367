import { isAbsolute } from "pathe";
import picomatch from "picomatch/posix.js";
import type { Rule } from "../../../model/policy.ts";
import { pathFrom } from "../../../shell/paths.ts";
import { isWindowsPath, isWithin, joinPath } from "../../../system/paths.ts";
import type { World } from "../world.ts";
import { type Folding, foldPath } from "./folding.ts";

/** The paths that a list of globs names, read as `.gitignore` reads them. */
export interface PathSet {
  /** Whether a path, or a folder above it, is named. */
  has(path: string): boolean;
  /** The paths that are named with no wildcard. */
  literals: string[];
  /** The folders in which only a walk would find members, besides those at or below `literals`. */
  searchFolders: string[];
}

export interface GlobBases {
  /** For a path within the first, the roots above that one do not count. */
  roots: string[];
  home: string;
  /** A bare name also counts outside the roots. */
  anywhere?: boolean;
  /** Without it, names are compared exactly. */
  folding?: World["folding"];
}

export const globBases = (
  roots: string[],
  { home, folding }: Pick<World, "home" | "folding">,
): GlobBases => ({ roots, home, folding });

export const isGlob = (text: string): boolean => /[*?[{]/.test(text);

/** picomatch would read these as parts of a regular expression, as in `app/(shop)/*` or `[ab]+c`. */
function escapeRegexSyntax(glob: string): string {
  const hasGroup = /(?<!\\)[?*+@!]\(|\([^)]*(?<!\\)\|/.test(glob);
  return hasGroup ? glob : glob.replace(/\\.|([()|+])/g, (all, bare) => (bare ? `\\${all}` : all));
}

/** The longest plain text that every match of a glob holds. Looking for it is a quick first test. */
function neededText(glob: string): string {
  const pieces = glob.split(/[[{(].*|[*?\\/]/);
  return pieces.reduce((a, b) => (b.length > a.length ? b : a)).replace(/[!+@]$/, "");
}

/** Tests text against a glob, which is compiled only if it is needed. */
export function globMatcher(glob: string, dot = true): (text: string) => boolean {
  let matches: ((text: string) => boolean) | undefined;
  const needed = neededText(glob);
  return (text) => {
    // A name such as `[id].ts` is far more often a literal name than a character class.
    if (text === glob) return true;
    if (text === "" || !text.includes(needed)) return false;
    // In a shell, a character class does not match a leading dot either.
    if (!dot && glob.startsWith("[") && text.startsWith(".")) return false;
    matches ??= picomatch(escapeRegexSyntax(glob), { dot, nonegate: true, posix: true });
    return matches(text);
  };
}

function segmentsBelow(folder: string, path: string): string[] | undefined {
  return isWithin(folder, path) ? path.slice(folder.length).split("/").filter(Boolean) : undefined;
}

function exactPathSet(given: string, { roots, home, anywhere }: GlobBases): PathSet {
  const glob = given.replace(/(?<=.)(\/\*\*(\/\*)?|\/)$/, "");
  const name = glob.replace(/^\*\*\//, "");
  const isBare = name !== glob || !/\/./.test(given);
  if (isBare && !name.includes("/") && name !== "." && name !== "~") {
    const matches = isGlob(name) ? globMatcher(name) : (text: string): boolean => text === name;
    const needed = neededText(name);
    const has = (path: string): boolean => {
      if (!path.includes(needed)) return false;
      const inside = roots.map((root) => segmentsBelow(root, path)).find(Boolean);
      return (inside ?? (anywhere ? path.split("/").slice(-1) : [])).some(matches);
    };
    const literals = isGlob(name) ? [] : roots.map((root) => joinPath(root, name));
    return { has, literals, searchFolders: anywhere ? ["/", ...roots] : roots };
  }

  const segments = glob.replace(/^~(\/|$)/, "").split("/");
  const firstWildcard = segments.findIndex(isGlob);
  const fixed = segments.slice(0, firstWildcard < 0 ? undefined : firstWildcard).join("/");
  // A leading slash may mean the file system's root or, as in `.gitignore`, the project's.
  const starts = glob.startsWith("~") ? [home] : isAbsolute(glob) ? ["", ...roots] : roots;
  const [own = ""] = roots;
  const bases = starts.map((start) => {
    if (start === "") return pathFrom(own, fixed || "/");
    return isWindowsPath(fixed) ? pathFrom(own, fixed) : joinPath(start, fixed);
  });
  // Otherwise a rule on `./.agent` would cover every file of a worktree that is kept in there.
  const innerBases = bases.filter((_, index) => {
    const start = starts[index] ?? "";
    return starts !== roots || start === own || !isWithin(start, own);
  });
  const basesFor = (path: string): string[] => (isWithin(own, path) ? innerBases : bases);
  if (firstWildcard < 0) {
    return {
      has: (path) => basesFor(path).some((base) => isWithin(base, path)),
      literals: bases,
      searchFolders: [],
    };
  }
  const rest = segments.slice(firstWildcard).join("/");
  const matches = globMatcher(rest);
  const needed = neededText(rest);
  const has = (path: string): boolean =>
    path.includes(needed) &&
    basesFor(path).some((base) =>
      segmentsBelow(base, path)?.some((_, index, names) =>
        matches(names.slice(0, index + 1).join("/")),
      ),
    );
  return { has, literals: [], searchFolders: bases };
}

/** How names are compared where a glob points. */
function globFolding(glob: string, { roots: [own = "/"], home, folding }: GlobBases): Folding {
  if (!folding) return "none";
  if (glob.startsWith("~")) return folding(home);
  // An absolute glob may also mean a path from the project's root.
  const inProject = folding(own);
  return inProject === "none" && isAbsolute(glob) ? folding(pathFrom(own, glob)) : inProject;
}

function pathSetFromGlob(glob: string, bases: GlobBases): PathSet {
  const exact = exactPathSet(glob, bases);
  const folding = globFolding(glob, bases);
  if (folding === "none") return exact;
  const fold = (text: string): string => foldPath(text, folding);
  const folded = exactPathSet(fold(glob), {
    ...bases,
    roots: bases.roots.map(fold),
    home: fold(bases.home),
  });
  return { ...exact, has: (path) => folded.has(fold(path)) };
}

/** The set that a rule's globs name, less those of its `except`. */
export function pathSetFromGlobs(globs: string[], except: string[], bases: GlobBases): PathSet {
  const named = globs.map((glob) => pathSetFromGlob(glob, bases));
  const excepted = except.map((glob) => pathSetFromGlob(glob, bases));
  const isExcepted = (path: string): boolean => excepted.some((set) => set.has(path));
  return {
    has: (path) => named.some((set) => set.has(path)) && !isExcepted(path),
    literals: named.flatMap((set) => set.literals).filter((path) => !isExcepted(path)),
    searchFolders: named.flatMap((set) => set.searchFolders),
  };
}

const cachedSets = new WeakMap<Rule, { place: string; set: PathSet }>();

/**
 * The set for a rule's `path` and `except`. It is cached, because the mod needs it for every call.
 */
export function rulePathSet(rule: Rule, bases: GlobBases): PathSet {
  const { path = [], except = [] } = rule.params;
  const foldings = [...path, ...except].map((glob) => globFolding(glob, bases));
  const place = [bases.anywhere, bases.home, ...bases.roots, ...foldings].join("\0");
  const last = cachedSets.get(rule);
  if (last?.place === place) return last.set;
  const set = pathSetFromGlobs(path, except, bases);
  cachedSets.set(rule, { place, set });
  return set;
}

/** The set of these paths and all below them. */
export function pathSetFromPaths(literals: string[], { folding }: Pick<World, "folding">): PathSet {
  const tops = literals.map((top) => ({ top, loosely: foldPath(top, "both") }));
  return {
    has(path) {
      const folded = foldPath(path, "both");
      // The disk is asked only about a path that differs in nothing but its spelling.
      return tops.some(
        ({ top, loosely }) =>
          isWithin(loosely, folded) &&
          (isWithin(top, path) ||
            isWithin(foldPath(top, folding(top)), foldPath(path, folding(top)))),
      );
    },
    literals,
    searchFolders: [],
  };
}
