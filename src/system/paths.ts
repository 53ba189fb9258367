import { basename, dirname, join, resolve } from "pathe";

/** A backslash, or a name that is empty, `.` or `..`. */
const NEEDS_NORMALIZING = /\\|\/\.{0,2}(\/|$)/;

const isNormalized = (path: string): boolean =>
  path.startsWith("/") && !NEEDS_NORMALIZING.test(path);

/**
 * Like `resolve`, but skips its slow scan of each character for a path that is already normalized.
 */
export function normalizePath(path: string): string {
  return isNormalized(path) ? path : resolve(path);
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
