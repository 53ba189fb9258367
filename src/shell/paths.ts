import { isAbsolute, join, resolve } from "pathe";
import { UNKNOWN } from "./line.ts";

/** `path` as seen from `folder`. It starts with `UNKNOWN` when its start cannot be told. */
export function pathFrom(folder: string, path: string): string {
  if (path.startsWith(UNKNOWN)) return path;
  if (isAbsolute(path)) return resolve(path);
  return folder.startsWith(UNKNOWN) ? `${folder}/${path}` : resolve(folder, path);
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
