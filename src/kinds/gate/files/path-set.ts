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
  /** Whether there may be members besides those, which only a walk would find. */
  isOpen: boolean;
}

export interface Anchors {
  roots: string[];
  home: string;
  /** A bare name also counts outside the roots. */
  anywhere?: boolean;
}

const isGlob = (text: string): boolean => /[*?[{]/.test(text);

/** Tests text against a glob, which is compiled only if it is needed. */
export function globMatcher(glob: string, dot = true): (text: string) => boolean {
  let matches: ((text: string) => boolean) | undefined;
  const longestRun = glob.split(/[[{(].*|[*?\\/]/).reduce((a, b) => (b.length > a.length ? b : a));
  return (text) => {
    // A name such as `[id].ts` is far more often meant as it stands than as a class.
    if (text === glob) return true;
    if (text === "" || !text.includes(longestRun.replace(/[!+@]$/, ""))) return false;
    matches ??= picomatch(glob, { dot, nonegate: true });
    return matches(text);
  };
}

function below(folder: string, path: string): string[] | undefined {
  return isWithin(folder, path) ? path.slice(folder.length).split("/").filter(Boolean) : undefined;
}

function setOfGlob(given: string, { roots, home, anywhere }: Anchors): PathSet {
  const glob = given.replace(/(?<=.)(\/\*\*(\/\*)?|\/)$/, "");
  const name = glob.replace(/^\*\*\//, "");
  const isBare = name !== glob || !/\/./.test(given);
  if (isBare && !name.includes("/") && name !== "." && name !== "~") {
    const matches = isGlob(name) ? globMatcher(name) : (text: string): boolean => text === name;
    const has = (path: string): boolean => {
      const inside = roots.map((root) => below(root, path)).find(Boolean);
      return (inside ?? (anywhere ? path.split("/").slice(-1) : [])).some(matches);
    };
    const literals = isGlob(name) ? [] : roots.map((root) => joinPath(root, name));
    return { has, literals, isOpen: true };
  }

  const segments = glob.replace(/^~(\/|$)/, "").split("/");
  const wild = segments.findIndex(isGlob);
  const fixed = segments.slice(0, wild < 0 ? undefined : wild).join("/");
  // A leading slash may mean the file system's root or, as in `.gitignore`, the project's.
  const starts = glob.startsWith("~") ? [home] : isAbsolute(glob) ? ["", ...roots] : roots;
  const bases = starts.map((start) => joinPath(start, fixed));
  if (wild < 0) {
    return {
      has: (path) => bases.some((base) => isWithin(base, path)),
      literals: bases,
      isOpen: false,
    };
  }
  const matches = globMatcher(segments.slice(wild).join("/"));
  const has = (path: string): boolean =>
    bases.some((base) =>
      below(base, path)?.some((_, index, names) => matches(names.slice(0, index + 1).join("/"))),
    );
  return { has, literals: [], isOpen: true };
}

/** The set that a rule's globs name, less those of its `except`. */
export function pathSetFromGlobs(globs: string[], except: string[], anchors: Anchors): PathSet {
  const named = globs.map((glob) => setOfGlob(glob, anchors));
  const excepted = except.map((glob) => setOfGlob(glob, anchors));
  const isExcepted = (path: string): boolean => excepted.some((set) => set.has(path));
  return {
    has: (path) => named.some((set) => set.has(path)) && !isExcepted(path),
    literals: named.flatMap((set) => set.literals).filter((path) => !isExcepted(path)),
    isOpen: named.some((set) => set.isOpen),
  };
}

const lastSets = new WeakMap<Rule, { place: string; set: PathSet }>();

/** The set of a rule's `path` and `except`. It is kept, since a mod meets the rule at every call. */
export function rulePathSet(rule: Rule, anchors: Anchors): PathSet {
  const place = `${anchors.anywhere}\0${anchors.home}\0${anchors.roots.join("\0")}`;
  const last = lastSets.get(rule);
  if (last?.place === place) return last.set;
  const set = pathSetFromGlobs(rule.params.path ?? [], rule.params.except ?? [], anchors);
  lastSets.set(rule, { place, set });
  return set;
}

/** The set of these paths and all below them. */
export function pathSetFromPaths(literals: string[]): PathSet {
  return { has: (path) => literals.some((each) => isWithin(each, path)), literals, isOpen: false };
}
