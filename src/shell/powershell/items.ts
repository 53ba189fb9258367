import { noteWildcards, withSlashes } from "../builtin.ts";
import { UNKNOWN } from "../line.ts";
import { parseFind } from "../programs/find.ts";
import type { Use } from "./cmdlet.ts";
import type { State } from "./state.ts";

/** The parameters that most file cmdlets have besides `path`. */
export const PATH_VALUES = "literalpath=pspath=lp filter include exclude credential";

/** A drive that holds no files, such as `Env:` or `HKCU:`. */
const OTHER_PROVIDER = /^(env|alias|function|variable|cert|wsman|hk\w+|registry):/i;

/** The paths that a cmdlet is given, by a parameter or by the pipeline, on any drive. */
export function givenPaths({ get, input }: Use): string[] {
  const named = get("path", "literalpath");
  return (named.length > 0 ? named : input).map((path) =>
    path.replace(/^[\w.\\]*FileSystem::/i, ""),
  );
}

/** A path as a cmdlet reads it: `~` is the home, and either slash divides folders. */
export function toFilePath(path: string, { place }: State): string {
  return withSlashes(path.replace(/^~(?=[\\/]|$)/, () => place.home));
}

/** Words for the files that `find` finds with these arguments. */
export function findFiles(search: string[], { line, things }: State): string[] {
  const { found } = parseFind(search, line.globs);
  for (const word of found) things.set(word, { type: "file", search });
  return found;
}

const anyName = (names: string[]): string[] =>
  names.length > 0 ? ["(", ...names.flatMap((name) => ["-o", "-iname", name]).slice(1), ")"] : [];

function searchFor(path: string, { get, has, state }: Use, listsFolders: boolean): string[] {
  const nameAt = path.lastIndexOf("/") + 1;
  const name = /[*?]/.test(path.slice(nameAt)) && path.slice(nameAt);
  const folder = name ? path.slice(0, nameAt) || "." : path;
  const start = folder.replace(/(?<=[^:/])\/$/, "").replace(/^-/, "./-");
  noteWildcards(start, state);
  const [depth] = get("depth").map(Number);
  const levels = depth === undefined ? Number(Boolean(name) || listsFolders) : depth + 1;
  const isDeep = has("recurse") && depth === undefined;
  const excluded = anyName(get("exclude"));
  return [
    start,
    ...(isDeep ? [] : ["-maxdepth", `${levels}`]),
    // A folder is not among its own items, and a file is.
    ...(name ? ["-mindepth", "1"] : ["(", "-type", "f", "-o", "-path", `${start}/*`, ")"]),
    ...anyName(get("filter")),
    ...anyName(get("include")),
    ...anyName(name ? [name] : []),
    ...(excluded.length > 0 ? ["!", ...excluded] : []),
    ...(has("file") ? ["-type", "f"] : []),
    ...(has("directory") ? ["-type", "d"] : []),
  ];
}

/** The items that `Get-ChildItem` lists. */
export function childItems(use: Use): string[] {
  const given = givenPaths(use);
  const items = (given.length > 0 ? given : ["."]).flatMap((path) =>
    OTHER_PROVIDER.test(path) || path === UNKNOWN
      ? UNKNOWN
      : findFiles(searchFor(toFilePath(path, use.state), use, true), use.state),
  );
  // With `-Name` they are texts, which `Select-String` searches without opening a file.
  if (use.has("name")) for (const item of items) use.state.things.delete(item);
  return items;
}

/** The files that a cmdlet acts on, after its wildcards, `-Filter`, `-Include` and `-Exclude`. */
export function filePaths(use: Use): string[] {
  const { has, state } = use;
  return givenPaths(use).flatMap((given) => {
    if (OTHER_PROVIDER.test(given)) return [];
    if (state.line.globs.get(given)?.find) return given;
    const path = toFilePath(given, state);
    if (["filter", "include", "exclude"].some(has))
      return findFiles(searchFor(path, use, false), state);
    if (!has("literalpath")) noteWildcards(path, state);
    return path;
  });
}

/** The names of the environment variables that a cmdlet is given, if it is given the `Env:` drive. */
export function environmentNames(use: Use): string[] | undefined {
  const paths = givenPaths(use).filter((path) => /^env:/i.test(path));
  if (paths.length === 0) return undefined;
  const names = paths.map((path) => path.replace(/^env:[\\/]?/i, "").toUpperCase());
  return names.some((name) => /^$|\*/.test(name)) ? [] : names;
}
