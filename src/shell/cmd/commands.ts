import { basename, dirname } from "pathe";
import { withSlashes } from "../builtin.ts";
import type { Glob } from "../line.ts";
import { parseFind } from "../programs/find.ts";

/** The arguments of a command whose switches start with a slash. */
interface Slashed {
  paths: string[];
  has(name: string): boolean;
}

/** Git Bash needs the slash doubled. A path such as `/c/app` has a longer name after a slash. */
const isSwitch = (arg: string): boolean =>
  /^(\/\/?-?[a-z?](?![\w.]))+(:.*)?$|^\/\/?(mir|move?|purge|ad|n[a-z]{1,2}|x[dfo]|mt)(:.*)?$/i.test(
    arg,
  );

function splitSwitches(args: string[]): Slashed {
  const names = args
    .filter(isSwitch)
    .flatMap((arg) => arg.toLowerCase().replace(/:.*/, "").split("/"));
  return {
    paths: args.filter((arg) => !isSwitch(arg)).map(withSlashes),
    has: (name) => names.includes(name),
  };
}

/** The files of this name in its folder, and with `isDeep` in those below. */
function filesNamed(path: string, isDeep: boolean, globs: Map<string, Glob>): string[] {
  if (!isDeep) return [path];
  const name = basename(path).replace(/^\*\.\*$/, "*");
  return parseFind([dirname(path), "-iname", name, "-type", "f"], globs).found;
}

/** Given a folder, `del` deletes the files in it. A name with an extension is taken to be no folder. */
function deletedFiles(path: string, isDeep: boolean, globs: Map<string, Glob>): string[] {
  const search = [path, ...(isDeep ? [] : ["-maxdepth", "1"]), "-type", "f"];
  const inside = /[*?]|\.\w+$/.test(path) ? [] : parseFind(search, globs).found;
  return [...filesNamed(path, isDeep, globs), ...inside];
}

/** The POSIX command that does what a command of cmd does, if it is one that matters. */
export function builtinEquivalent(
  name: string,
  args: string[],
  globs: Map<string, Glob>,
): string[] | undefined {
  const { paths, has } = splitSwitches(args);
  const [first = ".", second = "."] = paths;
  switch (name) {
    case "del":
    case "erase": {
      const options = [...(has("s") ? ["-r"] : []), ...(has("f") || has("q") ? ["-f"] : [])];
      return [
        "rm",
        ...options,
        "--",
        ...paths.flatMap((path) => deletedFiles(path, has("s"), globs)),
      ];
    }
    case "rd":
    case "rmdir":
      return [...(has("s") ? ["rm", has("q") ? "-rf" : "-r"] : ["rmdir"]), "--", ...paths];
    case "copy":
      return ["cp", "--", ...first.split("+"), second];
    case "move":
      return ["mv", "--", first, second];
    case "ren":
    case "rename":
      return ["mv", "--", first, `${dirname(first)}/${second}`];
    case "mklink":
      return ["ln", "-s", "--", second, first];
    case "md":
    case "mkdir":
      return ["mkdir", "-p", ...paths];
    case "type":
      return ["cat", "--", ...paths];
    case "dir":
      return ["ls", "--", ...paths];
    case "cd":
    case "chdir":
    case "pushd":
      return paths.length > 0 ? [name === "pushd" ? name : "cd", paths.join(" ")] : ["pwd"];
    case "popd":
      return [name];
    default:
      return undefined;
  }
}

function robocopyEquivalent(args: string[]): string[] {
  const { paths, has } = splitSwitches(args);
  const [from = ".", to = "."] = paths;
  // The names of files stand before the first switch. Later ones belong to `/XF` or `/XD`.
  const end = args.findIndex(isSwitch);
  const files = args.slice(2, end < 0 ? undefined : end).map((name) => `${from}/${name}`);
  const moves = has("mov") || has("move");
  if (files.length > 0) return [moves ? "mv" : "cp", "--", ...files, `${to}/`];
  if (moves) return ["mv", "-T", "--", from, to];
  return ["rsync", "-r", ...(has("mir") || has("purge") ? ["--delete"] : []), "--", `${from}/`, to];
}

function findstrEquivalent(args: string[], globs: Map<string, Glob>): string[] {
  const { paths, has } = splitSwitches(args);
  const phrases = args.flatMap((arg) => /^\/\/?c:(.*)/is.exec(arg)?.[1] ?? []);
  const words = args.find((arg) => !isSwitch(arg))?.split(" ") ?? [];
  const patterns = (phrases.length > 0 ? phrases : words).flatMap((each) => ["-e", each]);
  const files = paths
    .slice(phrases.length > 0 ? 0 : 1)
    .flatMap((path) => filesNamed(path, has("s"), globs));
  const options = [...(has("m") ? ["-l"] : []), ...(has("v") ? ["-v"] : [])];
  return ["grep", ...options, ...patterns, "--", ...files];
}

/** The same for `findstr`, `robocopy` and `xcopy`, which any shell may start. */
export function toolEquivalent(
  name: string,
  args: string[],
  globs: Map<string, Glob>,
): string[] | undefined {
  if (name === "findstr") return findstrEquivalent(args, globs);
  const { paths, has } = splitSwitches(args);
  if (has("l")) return undefined;
  return name === "robocopy"
    ? robocopyEquivalent(args)
    : ["cp", "-r", "--", paths[0] ?? ".", paths[1] ?? "."];
}
