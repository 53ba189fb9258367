import { isAbsolute } from "pathe";
import { isWindowsPath, normalizePath, windowsRoot } from "../system/paths.ts";
import { UNKNOWN } from "./line.ts";

/** The top of a drive as Git Bash, Cygwin and WSL name it. */
const MOUNTED_DRIVE = /^(?:\/cygdrive|\/mnt)?\/([a-z])(?:\/|$)/i;

/** The top of a drive as a long path, a device or a share of this machine. */
const PREFIXED_DRIVE = /^\/\/(?:[?.]|localhost|127\.0\.0\.1)\/([a-z])[:$](?:\/|$)/i;

/** Windows drops the dots and spaces that end a name. `name::$DATA` is the content of the file `name`. */
const IGNORED_ENDING = /(?<=[^/. ])[. ]+(?=\/|$)|::\$DATA$/gi;

function windowsPathFrom(folder: string, given: string): string {
  const path = given
    .replace(MOUNTED_DRIVE, "$1:/")
    .replaceAll("\\", "/")
    .replace(/^\/\/[?.]\/UNC\//i, "//")
    .replace(PREFIXED_DRIVE, "$1:/")
    .replace(IGNORED_ENDING, "");
  const root = windowsRoot(folder);
  const [, drive, relative] = /^([a-z]:)(?!\/)(.*)/is.exec(path) ?? [];
  // `C:name` starts from that drive's current folder.
  if (drive) return `${drive.toUpperCase() === root ? folder : drive}/${relative}`;
  if (isWindowsPath(path)) return path;
  return path.startsWith("/") ? `${root}${path}` : `${folder}/${path}`;
}

/** `path` as seen from `folder`, with each `..` left in: `link/..` is the folder above the link's target. */
export function unnormalizedPathFrom(folder: string, path: string): string {
  if (isWindowsPath(folder)) return windowsPathFrom(folder, path);
  const isRooted = path.startsWith("/") || isAbsolute(path);
  // Only on Windows do two slashes start the name of a server or a device.
  return (isRooted ? path : `${folder}/${path}`).replace(/^[\\/]{2,}/, "/");
}

/** `path` as seen from `folder`. It starts with `UNKNOWN` when its start is unknown. */
export function pathFrom(folder: string, path: string): string {
  if (path.startsWith(UNKNOWN)) return path;
  const joined = unnormalizedPathFrom(folder, path);
  return joined.startsWith(UNKNOWN) ? joined : normalizePath(joined);
}
