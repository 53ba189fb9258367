import { isAbsolute } from "pathe";
import picomatch from "picomatch/posix.js";
import type { Rule } from "../../../model/policy.ts";
import { isWithin, joinPath } from "../../../system/paths.ts";

/** The paths that a list of globs names, read as `.gitignore` reads them. */
export interface PathSet {
  /** Whether a path, or a folder above it, is named. */
  has(path: string): boolean;
  /** The paths that are named with no wildcard. */
  literals: string[];
  /** Whether there may be members besides `literals`, which only a directory walk would find. */
  hasUnlistedMembers: boolean;
}

export interface GlobBases {
  /** For a path within the first, the roots above that one do not count. */
  roots: string[];
  home: string;
  /** A bare name also counts outside the roots. */
  anywhere?: boolean;
}

const isGlob = (text: string): boolean => /[*?[{]/.test(text);

/** picomatch would read these as parts of a regular expression, as in `app/(shop)/*` or `[ab]+c`. */
function escapeRegexSyntax(glob: string): string {
  const hasExtendedGlob = /(?<!\\)[?*+@!]\(/.test(glob);
  return hasExtendedGlob
    ? glob
    : glob.replace(/\\.|([()|+])/g, (all, bare) => (bare ? `\\${all}` : all));
}

/** Tests text against a glob, which is compiled only if it is needed. */
export function globMatcher(glob: string, dot = true): (text: string) => boolean {
  let matches: ((text: string) => boolean) | undefined;
  const longestLiteral = glob
    .split(/[[{(].*|[*?\\/]/)
    .reduce((a, b) => (b.length > a.length ? b : a));
  return (text) => {
    // A name such as `[id].ts` is far more often a literal name than a character class.
    if (text === glob) return true;
    if (text === "" || !text.includes(longestLiteral.replace(/[!+@]$/, ""))) return false;
    // In a shell, a character class does not match a leading dot either.
    if (!dot && glob.startsWith("[") && text.startsWith(".")) return false;
    matches ??= picomatch(escapeRegexSyntax(glob), { dot, nonegate: true, posix: true });
    return matches(text);
  };
}

function segmentsBelow(folder: string, path: string): string[] | undefined {
  return isWithin(folder, path) ? path.slice(folder.length).split("/").filter(Boolean) : undefined;
}

function pathSetFromGlob(given: string, { roots, home, anywhere }: GlobBases): PathSet {
  const glob = given.replace(/(?<=.)(\/\*\*(\/\*)?|\/)$/, "");
  const name = glob.replace(/^\*\*\//, "");
  const isBare = name !== glob || !/\/./.test(given);
  if (isBare && !name.includes("/") && name !== "." && name !== "~") {
    const matches = isGlob(name) ? globMatcher(name) : (text: string): boolean => text === name;
    const has = (path: string): boolean => {
      const inside = roots.map((root) => segmentsBelow(root, path)).find(Boolean);
      return (inside ?? (anywhere ? path.split("/").slice(-1) : [])).some(matches);
    };
    const literals = isGlob(name) ? [] : roots.map((root) => joinPath(root, name));
    return { has, literals, hasUnlistedMembers: true };
  }

  const segments = glob.replace(/^~(\/|$)/, "").split("/");
  const firstWildcard = segments.findIndex(isGlob);
  const fixed = segments.slice(0, firstWildcard < 0 ? undefined : firstWildcard).join("/");
  // A leading slash may mean the file system's root or, as in `.gitignore`, the project's.
  const starts = glob.startsWith("~") ? [home] : isAbsolute(glob) ? ["", ...roots] : roots;
  const bases = starts.map((start) => joinPath(start, fixed));
  const [own = ""] = roots;
  // Otherwise a rule on `./.claude` would cover every file of a worktree that is kept in there.
  const innerBases = bases.filter((_, index) => {
    const start = starts[index] ?? "";
    return starts !== roots || start === own || !isWithin(start, own);
  });
  const basesFor = (path: string): string[] => (isWithin(own, path) ? innerBases : bases);
  if (firstWildcard < 0) {
    return {
      has: (path) => basesFor(path).some((base) => isWithin(base, path)),
      literals: bases,
      hasUnlistedMembers: false,
    };
  }
  const matches = globMatcher(segments.slice(firstWildcard).join("/"));
  const has = (path: string): boolean =>
    basesFor(path).some((base) =>
      segmentsBelow(base, path)?.some((_, index, names) =>
        matches(names.slice(0, index + 1).join("/")),
      ),
    );
  return { has, literals: [], hasUnlistedMembers: true };
}

/** The set that a rule's globs name, less those of its `except`. */
export function pathSetFromGlobs(globs: string[], except: string[], globBases: GlobBases): PathSet {
  const named = globs.map((glob) => pathSetFromGlob(glob, globBases));
  const excepted = except.map((glob) => pathSetFromGlob(glob, globBases));
  const isExcepted = (path: string): boolean => excepted.some((set) => set.has(path));
  return {
    has: (path) => named.some((set) => set.has(path)) && !isExcepted(path),
    literals: named.flatMap((set) => set.literals).filter((path) => !isExcepted(path)),
    hasUnlistedMembers: named.some((set) => set.hasUnlistedMembers),
  };
}

const cachedSets = new WeakMap<Rule, { place: string; set: PathSet }>();

/**
 * The set for a rule's `path` and `except`. It is cached, because the mod needs it for every call.
 */
export function rulePathSet(rule: Rule, globBases: GlobBases): PathSet {
  const place = `${globBases.anywhere}\0${globBases.home}\0${globBases.roots.join("\0")}`;
  const last = cachedSets.get(rule);
  if (last?.place === place) return last.set;
  const set = pathSetFromGlobs(rule.params.path ?? [], rule.params.except ?? [], globBases);
  cachedSets.set(rule, { place, set });
  return set;
}

/** The set of these paths and all below them. */
export function pathSetFromPaths(literals: string[]): PathSet {
  return {
    has: (path) => literals.some((each) => isWithin(each, path)),
    literals,
    hasUnlistedMembers: false,
  };
}
