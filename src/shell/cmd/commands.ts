import { basename, dirname } from "pathe";
import { withSlashes } from "../builtin.ts";
import type { Glob } from "../line.ts";
import { parseFind } from "../programs/find.ts";

/** The arguments of a command whose switches start with a slash. */
interface Slashed {
  paths: string[];
  has(name: string): boolean;
}

function splitSwitches(args: string[]): Slashed {
  // Git Bash needs the slash doubled. A path such as `/c/app` has a longer name after a slash.
  const isSwitch = (arg: string): boolean =>
    /^(\/\/?-?[a-z?](?![\w.]))+(:.*)?$|^\/\/?(mir|move?|purge|ad|n[a-z]{1,2}|x[dfo])$/i.test(arg);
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
      // Given a folder, it deletes the files in that.
      const files = paths.flatMap((path) => [
        ...filesNamed(path, has("s"), globs),
        ...(/[*?]|\.\w+$/.test(path)
          ? []
          : parseFind([path, ...(has("s") ? [] : ["-maxdepth", "1"]), "-type", "f"], globs).found),
      ]);
      return ["rm", ...(has("f") || has("q") ? ["-f"] : []), "--", ...files];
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

/** The same for the file tools that come with Windows, which any shell may start. */
export function toolEquivalent(
  name: string,
  args: string[],
  globs: Map<string, Glob>,
): string[] | undefined {
  const { paths, has } = splitSwitches(args);
  const [first = ".", second = "."] = paths;
  switch (name) {
    case "xcopy":
      return has("l") ? undefined : ["cp", "-r", "--", first, second];
    case "robocopy":
      if (has("l")) return undefined;
      if (has("mov") || has("move")) return ["mv", "-T", "--", first, second];
      return [
        "rsync",
        "-r",
        ...(has("mir") || has("purge") ? ["--delete"] : []),
        "--",
        `${first}/`,
        second,
      ];
    default: {
      const phrases = args.flatMap((arg) => /^\/\/?c:(.*)/is.exec(arg)?.[1] ?? []);
      const words = args.find((arg) => !arg.startsWith("/"))?.split(" ") ?? [];
      const patterns = (phrases.length > 0 ? phrases : words).flatMap((each) => ["-e", each]);
      const files = paths
        .slice(phrases.length > 0 ? 0 : 1)
        .flatMap((path) => filesNamed(path, has("s"), globs));
      return [
        "grep",
        ...(has("m") ? ["-l"] : []),
        ...(has("v") ? ["-v"] : []),
        ...patterns,
        "--",
        ...files,
      ];
    }
  }
}
