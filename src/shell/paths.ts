import { isAbsolute } from "pathe";
import { normalizePath } from "../system/paths.ts";
import { UNKNOWN } from "./line.ts";

/** `path` as seen from `folder`, with each `..` left in: `link/..` is the folder above the link's target. */
export function unnormalizedPathFrom(folder: string, path: string): string {
  const isRooted = path.startsWith("/") || isAbsolute(path);
  // pathe takes `//./x` for a Windows device. To a shell it is `/x`.
  return (isRooted ? path : `${folder}/${path}`).replace(/^\/+(?=\.)/, "/");
}

/** `path` as seen from `folder`. It starts with `UNKNOWN` when its start is unknown. */
export function pathFrom(folder: string, path: string): string {
  if (path.startsWith(UNKNOWN)) return path;
  const joined = unnormalizedPathFrom(folder, path);
  return joined.startsWith(UNKNOWN) ? joined : normalizePath(joined);
}
