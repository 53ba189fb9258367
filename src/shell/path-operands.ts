import { isAbsolute } from "pathe";
import { isWindowsPath, isWithin, parentAndName } from "../system/paths.ts";
import { isKnown, type ShellCommand } from "./line.ts";
import { isListed } from "./options.ts";
import { pathFrom, unnormalizedPathFrom } from "./paths.ts";
import { matchesWildcard } from "./wildcards.ts";

/** What is known of the disk, for comparing paths. */
export interface PathFacts {
  projectRoot: string;
  /** The project's root in each working tree that matters. */
  roots: string[];
  realPath(path: string): string;
  /** The text that is equal for all spellings of a path. */
  fold?(path: string): string;
}

/** How one pattern's paths are compared. */
export interface PathReading extends PathFacts {
  /** An exception holds only where an argument really points. Any other also holds as it is written. */
  isException: boolean;
}

/** To these programs, a word with no `./` or `/` before it names a package. */
const PACKAGE_MANAGERS = "npm pnpm yarn bun pip uv go cargo";

/** These act on a symbolic link itself, and not on its target. */
const KEEP_LINKS = "rm rmdir unlink mv ln trash rimraf git find";

/** Whether a pattern's word is a path. `~/` is expanded by then, and Go's `./...` is no path. */
export const isPathWord = (word: string): boolean =>
  /^(\.{0,2}|[a-z]:)\//i.test(word) && !word.endsWith("/...");

function withRealParent(path: string, { realPath }: PathFacts): string {
  const [folder, name] = parentAndName(path);
  return pathFrom(realPath(folder), name);
}

/** The absolute forms of an argument. There are none if it is no path, or its start is unknown. */
function locateArgument(
  given: string,
  folder: string,
  command: ShellCommand,
  reading: PathReading,
): string[] {
  const isPackage =
    isListed(PACKAGE_MANAGERS, command.program) && !/^([./\\]|[a-z]:[/\\])/i.test(given);
  const written = pathFrom(folder, given);
  if (given === "" || given.startsWith("~") || isPackage || !isAbsolute(written)) return [];
  if (command.elsewhere) return [written];
  const path = unnormalizedPathFrom(folder, given);
  const keepsLink = isListed(KEEP_LINKS, command.program) && !/\/\.{0,2}$/.test(path);
  const real = keepsLink || !isKnown(path) ? withRealParent(path, reading) : reading.realPath(path);
  return reading.isException ? [real] : [written, real];
}

/** The absolute forms of a pattern's path, with and without the links before its first `*`. */
function locateWanted(wanted: string, facts: PathFacts): string[] {
  const starts = wanted.startsWith("./") ? facts.roots : [facts.projectRoot];
  return starts.flatMap((start) => {
    const path = pathFrom(start, wanted);
    const end = path.lastIndexOf("/", path.includes("*") ? path.indexOf("*") : undefined);
    const real = facts.realPath(path.slice(0, end).replace(/^([A-Z]:)?$/, "$1/"));
    return [path, pathFrom(real, path.slice(end + 1))];
  });
}

/** `~/*` and `/*` mean what is outside the project, though the project may be in that folder. */
function isOwnFileOfOuterFolder(wanted: string, path: string, roots: string[]): boolean {
  const [folder, name] = parentAndName(wanted);
  return (
    /^\*+$/.test(name) &&
    !roots.some((root) => isWithin(root, folder)) &&
    roots.some((root) => root !== path && isWithin(root, path))
  );
}

/** The text by which a path is compared. A policy says `/tmp` for the folder that Windows keeps in the home. */
function comparablePath(
  path: string,
  home: string,
  { projectRoot, fold = (text) => text }: PathFacts,
): string {
  const folded = fold(path);
  const temporary = fold(`${home}/AppData/Local/Temp`);
  if (!isWindowsPath(home) || !isWithin(temporary, folded)) return folded;
  return fold(pathFrom(projectRoot, "/tmp")) + folded.slice(temporary.length);
}

/** Whether an argument, given in `folder`, points to the path that a pattern's word names. */
export function pointsTo(
  wanted: { word: string; hasWildcard: boolean; home: string },
  given: { word: string; folder: string; command: ShellCommand },
  reading: PathReading,
): boolean {
  const fold = (path: string): string => comparablePath(path, wanted.home, reading);
  const paths = locateArgument(given.word, given.folder, given.command, reading).map(fold);
  const roots = reading.roots.map(fold);
  return locateWanted(wanted.word, reading)
    .map(fold)
    .some((each) =>
      paths.some((path) =>
        wanted.hasWildcard
          ? matchesWildcard(each, path) && !isOwnFileOfOuterFolder(each, path, roots)
          : each === path,
      ),
    );
}
