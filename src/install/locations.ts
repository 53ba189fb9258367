import { homedir } from "node:os";
import { join } from "node:path";
import type { Scope } from "../model/vocabulary.ts";
import type { Readers } from "../system/atomic-write.ts";
import { projectRootOf } from "../system/project-root.ts";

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

/** Every account on the machine runs a managed install's hooks, so all must be able to read it. */
export function readersForScope(scope: Scope): Readers {
  return scope === "managed" ? "everyone" : "usual";
}
