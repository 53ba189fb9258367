import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { ROOT_MARKS } from "./root-marks.ts";

/** The nearest folder at or above `folder` that holds a repository, a policy or an install. */
export function findProjectRoot(folder: string): string {
  for (let at = folder; dirname(at) !== at; at = dirname(at)) {
    if (ROOT_MARKS.some((mark) => existsSync(join(at, mark)))) return at;
  }
  return folder;
}
