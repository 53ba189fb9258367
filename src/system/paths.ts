import { basename, dirname, isAbsolute, join, resolve } from "pathe";

/** A backslash, or a name that is empty, `.` or `..`. */
const NEEDS_NORMALIZING = /\\|\/\.{0,2}(\/|$)/;

const isNormalized = (path: string): boolean =>
  path.startsWith("/") && !NEEDS_NORMALIZING.test(path);

/** The drive, or the server and its share, that a path starts with. */
export const windowsRoot = (path: string): string | undefined =>
  /^([a-z]:(?=[\\/]|$)|[\\/]{2}[^\\/]+[\\/][^\\/]+)/i.exec(path)?.[0];

export const isWindowsPath = (path: string): boolean => windowsRoot(path) !== undefined;

/** Like `resolve`, which loses a share's first slash, and a drive when `..` leads above it. */
export function resolvePath(...paths: string[]): string {
  const from = Math.max(
    0,
    paths.findLastIndex((path) => isAbsolute(path)),
  );
  const [start = "", ...rest] = paths.slice(from);
  const root = windowsRoot(start);
  if (!root) return resolve(...paths);
  const below = resolve(start.slice(root.length).replace(/^[\\/]*/, "/"), ...rest);
  if (root.endsWith(":")) return root.toUpperCase() + below;
  return root.replaceAll("\\", "/") + below.replace(/^\/$/, "");
}

/**
 * Like `resolvePath`, but skips its slow scan of each character for a path that is already normalized.
 */
export function normalizePath(path: string): string {
  return isNormalized(path) ? path : resolvePath(path);
}

/** `dirname` and `basename`, with a fast path for a normalized path. */
export function parentAndName(path: string): [string, string] {
  if (!isNormalized(path)) return [dirname(path), basename(path)];
  const at = path.lastIndexOf("/");
  return [path.slice(0, at) || "/", path.slice(at + 1)];
}

/**
 * Whether a relative path has only plain ASCII names, which need no normalizing and have no other
 * spelling.
 */
export function isSimplePath(path: string): boolean {
  return /^\.?[\w-][\w.-]*(\/\.?[\w-][\w.-]*)*$/.test(path);
}

/**
 * Like `join` for a folder that is already normalized, but skips its slow scan of each character.
 */
export function joinPath(folder: string, path: string): string {
  return isSimplePath(path) && /[^/]$/.test(folder) ? `${folder}/${path}` : join(folder, path);
}

/** Whether `path` is `folder` or lies below it. */
export function isWithin(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder.endsWith("/") ? folder : `${folder}/`);
}
