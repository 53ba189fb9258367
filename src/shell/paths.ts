import { basename, dirname, isAbsolute, join, resolve } from "pathe";
import { UNKNOWN } from "./line.ts";

/** A backslash, or a name that is empty, `.` or `..`. */
const UNTIDY = /\\|\/\.{0,2}(\/|$)/;

const isTidy = (path: string): boolean => path.startsWith("/") && !UNTIDY.test(path);

/** `resolve`, less its slow walk over each letter of an absolute path that is tidy already. */
export function tidied(path: string): string {
  return isTidy(path) ? path : resolve(path);
}

/** `dirname` and `basename`, with the same short cut. */
export function parentAndName(path: string): [string, string] {
  if (!isTidy(path)) return [dirname(path), basename(path)];
  const at = path.lastIndexOf("/");
  return [path.slice(0, at) || "/", path.slice(at + 1)];
}

/** `path` as seen from `folder`, with each `..` left in: `link/..` is the folder above the link's target. */
export function untidyPathFrom(folder: string, path: string): string {
  const isRooted = path.startsWith("/") || isAbsolute(path);
  // pathe takes `//./x` for a Windows device. To a shell it is `/x`.
  return (isRooted ? path : `${folder}/${path}`).replace(/^\/+(?=\.)/, "/");
}

/** `path` as seen from `folder`. It starts with `UNKNOWN` when its start cannot be told. */
export function pathFrom(folder: string, path: string): string {
  if (path.startsWith(UNKNOWN)) return path;
  const joined = untidyPathFrom(folder, path);
  return joined.startsWith(UNKNOWN) ? joined : tidied(joined);
}

/** Whether a relative path has only names that need no tidying and have no other spelling. */
export function isPlain(path: string): boolean {
  return /^\.?[\w-][\w.-]*(\/\.?[\w-][\w.-]*)*$/.test(path);
}

/** `join` for a folder that is tidy already. That spares a slow walk over each of its letters. */
export function pathBelow(folder: string, path: string): string {
  return isPlain(path) && /[^/]$/.test(folder) ? `${folder}/${path}` : join(folder, path);
}

/** Whether `path` is `folder` or lies below it. */
export function isWithin(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder.endsWith("/") ? folder : `${folder}/`);
}

/** A glob that matches only `text`. */
export function escapeGlob(text: string): string {
  return text.replace(/[\\*?[\]{}()!+@|]/g, "\\$&");
}

/** Whether `text` matches `pattern`, in which `*` stands for any text. It never backtracks. */
export function matchesWildcard(pattern: string, text: string): boolean {
  const [first = "", ...middle] = pattern.split("*");
  const last = middle.pop();
  if (last === undefined) return text === pattern;
  if (!text.startsWith(first)) return false;
  let at = first.length;
  for (const piece of middle) {
    const found = text.indexOf(piece, at);
    if (found < 0) return false;
    at = found + piece.length;
  }
  return text.length - last.length >= at && text.endsWith(last);
}
