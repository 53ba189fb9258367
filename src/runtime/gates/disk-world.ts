import {
  lstatSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  statSync,
} from "node:fs";
import { runInThisContext } from "node:vm";
import { normalize } from "pathe";
import { GIT_OPTIONS, GIT_SECONDS, type World } from "../../kinds/gate/world.ts";
import { LimitError } from "../../shell/limits.ts";
import {
  isWindowsPath,
  joinPath,
  normalizePath,
  parentAndName,
  resolvePath,
  windowsRoot,
} from "../../system/paths.ts";
import { tryOrUndefined } from "../../system/try-or-undefined.ts";
import { diskNames } from "./disk-names.ts";

const MAX_FILE_BYTES = 16 * 1024 * 1024;
const MAX_OUTPUT_BYTES = 256 * 1024 * 1024;
const MAX_LINKS = 16;
const PATTERN_MILLISECONDS = 1000;

/** Unlike Node's `realpath`, this follows a dangling link to the file that a write would create. */
function realPath(path: string, known: Map<string, string>, links = 0): string {
  const real = known.get(path) ?? followLinks(path, known, links);
  known.set(path, real);
  return real;
}

function followLinks(path: string, known: Map<string, string>, links: number): string {
  // Checked first, because most paths are missing and an exception is slow.
  const exists = tryOrUndefined(() => lstatSync(path, { throwIfNoEntry: false }));
  const real = exists && tryOrUndefined(() => realpathSync.native(path));
  if (real) return normalizePath(real);
  const [parent, name] = parentAndName(path);
  if (parent === path) return normalize(path);
  const folder = realPath(parent, known, links);
  const target = exists && links < MAX_LINKS && tryOrUndefined(() => readlinkSync(path));
  return target ? realPath(resolvePath(folder, target), known, links + 1) : joinPath(folder, name);
}

/** Reads regular files only, since a pipe or a device could block the hook. */
function read(path: string): string | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats?.isFile() && stats.size <= MAX_FILE_BYTES ? readFileSync(path, "utf8") : undefined;
}

/** `World.findMatches`, with a time limit. */
export function findMatches(pattern: string, text: string): string[] {
  const abpMatch = (): string[] => text.match(new RegExp(pattern, "gm")) ?? [];
  // On one character, or with nothing that repeats or branches, a pattern cannot backtrack.
  if (text.length < 2 || !/[*+?{|]/.test(pattern)) return abpMatch();
  // Only a `vm` script can be given a timeout. It runs in this context, because a new one would
  // cost a millisecond.
  Object.assign(globalThis, { abpMatch });
  try {
    return runInThisContext("abpMatch()", { timeout: PATTERN_MILLISECONDS });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    throw new LimitError(`the pattern \`${pattern}\` takes too long on this text`);
  }
}

async function git(cwd: string, args: string[]): Promise<string | undefined> {
  // Loaded here, because most calls start no process.
  const { spawnSync } = await import("node:child_process");
  const { status, stdout } = spawnSync("git", [...GIT_OPTIONS, ...args], {
    cwd,
    env: { ...process.env, LC_ALL: "C" },
    encoding: "utf8",
    stdio: ["ignore", "pipe", "ignore"],
    maxBuffer: MAX_OUTPUT_BYTES,
    timeout: GIT_SECONDS * 1000,
  });
  return status === 0 ? stdout : undefined;
}

const shareOf = (path: string): string | undefined =>
  path.startsWith("//") ? windowsRoot(path)?.toLowerCase() : undefined;

/** A world backed by the real file system, for one call. It has no `run`: a hook adds that. */
export function diskWorld(
  given: Pick<World, "projectRoot" | "home" | "policyPaths" | "masksSecrets" | "freshAfter">,
): World {
  const realPaths = new Map<string, string>();
  const projectRoot = normalizePath(given.projectRoot);
  const home = normalizePath(given.home);
  const { folding, listedSpelling } = diskNames(projectRoot, home);
  // To look at a share, Windows signs in to its server and may wait long. The call may never be allowed.
  const isNear = (path: string): boolean =>
    !isWindowsPath(projectRoot) ||
    [undefined, shareOf(projectRoot), shareOf(home)].includes(shareOf(path));
  const ifNear = <T>(path: string, look: () => T): T | undefined =>
    isNear(path) ? tryOrUndefined(look) : undefined;
  return {
    ...given,
    projectRoot,
    home,
    folding,
    async stat(path) {
      const stats = ifNear(path, () => statSync(path, { throwIfNoEntry: false }));
      return stats && { isFolder: stats.isDirectory(), size: stats.size, modified: stats.mtimeMs };
    },
    async list(folder) {
      const entries = ifNear(folder, () => readdirSync(folder, { withFileTypes: true })) ?? [];
      return entries.map((entry) => ({ name: entry.name, isFolder: entry.isDirectory() }));
    },
    read: async (path) => ifNear(path, () => read(path)),
    realPath: async (path) =>
      isNear(path) ? listedSpelling(realPath(path, realPaths)) : normalizePath(path),
    findMatches,
    git,
  };
}
