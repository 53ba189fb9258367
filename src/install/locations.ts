import { homedir } from "node:os";
import { join } from "node:path";
import { projectRootOf } from "../system/project-root.ts";
import type { Scope } from "../vocabulary.ts";

/** The folders that an install is relative to. */
export interface Site {
  project: string;
  home: string;
  os: NodeJS.Platform;
}

/** The site of a command run from the current directory. */
export function currentSite(): Site {
  return { project: projectRootOf(process.cwd()), home: homedir(), os: process.platform };
}

/** Where a project or user install keeps its runtime, compiled rules and lock file. */
export function installFolderOf(scope: Exclude<Scope, "managed">, site: Site): string {
  return scope === "project" ? join(site.project, ".abp") : join(site.home, ".abp", "user");
}
