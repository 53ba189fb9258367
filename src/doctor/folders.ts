import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { Platform } from "../platforms/platform.ts";
import type { Machine } from "./diagnosis.ts";

const MAX_BYTES = 1024 * 1024;

/** The folder of a platform's user settings, wherever the environment has moved it. */
export function userSettingsFolder({ config }: Platform, machine: Machine): string {
  const { homeVariable, layouts } = config;
  const folder = layouts.user?.folder ?? "";
  const moved = homeVariable && machine.env[homeVariable.name];
  if (!moved) return join(machine.home, folder);
  return resolve(machine.cwd, moved, homeVariable.replaces === "home" ? folder : "");
}

export function managedSettingsFolder(platform: Platform, machine: Machine): string | undefined {
  const folder = platform.config.managedFolders[machine.os];
  return folder && join(machine.managedRoot, folder);
}

/** The sorted names in a folder, or none if it cannot be listed. */
export function listNames(folder: string, recursive = false): string[] {
  try {
    return readdirSync(folder, { recursive, encoding: "utf8" }).sort();
  } catch {
    return [];
  }
}

/** The text of a script or an instruction file. Empty for a pipe, a device or a file over 1 MiB. */
export function readSmallText(file: string): string {
  try {
    const stats = statSync(file);
    return stats.isFile() && stats.size <= MAX_BYTES ? readFileSync(file, "utf8") : "";
  } catch {
    return "";
  }
}

/** A folder and each one above it, as far as `top`. */
export function foldersUpTo(folder: string, top: string): string[] {
  if (folder === top || dirname(folder) === folder) return [top];
  return [folder, ...foldersUpTo(dirname(folder), top)];
}

/** The root of the repository that holds a folder, and for a linked worktree the main one's too. */
export function repositoryRoots(folder: string): string[] {
  for (let at = folder; dirname(at) !== at; at = dirname(at)) {
    if (!existsSync(join(at, ".git"))) continue;
    const main = readSmallText(join(at, ".git")).match(/^gitdir: (.*)\/\.git\/worktrees\//)?.[1];
    return [at, ...(main ? [resolve(at, main)] : [])];
  }
  return [];
}
