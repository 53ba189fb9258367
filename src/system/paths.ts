import { basename, dirname, join, resolve } from "pathe";

/** A backslash, or a name that is empty, `.` or `..`. */
const NEEDS_NORMALIZING = /\\|\/\.{0,2}(\/|$)/;

const isNormalized = (path: string): boolean =>
  path.startsWith("/") && !NEEDS_NORMALIZING.test(path);

/** `resolve`, less its slow walk over each letter of an absolute path that is tidy already. */
export function normalizePath(path: string): string {
  return isNormalized(path) ? path : resolve(path);
}

/** `dirname` and `basename`, with the same short cut. */
export function parentAndName(path: string): [string, string] {
  if (!isNormalized(path)) return [dirname(path), basename(path)];
  const at = path.lastIndexOf("/");
  return [path.slice(0, at) || "/", path.slice(at + 1)];
}

/** Whether a relative path has only names that need no tidying and have no other spelling. */
export function isSimplePath(path: string): boolean {
  return /^\.?[\w-][\w.-]*(\/\.?[\w-][\w.-]*)*$/.test(path);
}

/** `join` for a folder that is tidy already. That spares a slow walk over each of its letters. */
export function joinPath(folder: string, path: string): string {
  return isSimplePath(path) && /[^/]$/.test(folder) ? `${folder}/${path}` : join(folder, path);
}

/** Whether `path` is `folder` or lies below it. */
export function isWithin(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder.endsWith("/") ? folder : `${folder}/`);
}
