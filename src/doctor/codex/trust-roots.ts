import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { readSmallText } from "../folders.ts";

/** The folders whose trust counts for a project: its own, its repository's, and a worktree's main one. */
export function trustRoots(project: string): string[] {
  for (let at = project; dirname(at) !== at; at = dirname(at)) {
    if (!existsSync(join(at, ".git"))) continue;
    const main = readSmallText(join(at, ".git")).match(/^gitdir: (.*)\/\.git\/worktrees\//)?.[1];
    return [project, at, ...(main ? [resolve(at, main)] : [])];
  }
  return [project];
}
