import { homedir } from "node:os";
import { join } from "node:path";
import type { Scope } from "../model/vocabulary.ts";
import type { Readers } from "../system/atomic-write.ts";
import { findProjectRoot } from "../system/project-root.ts";

/** The folders that an install is relative to. */
export interface Locations {
  project: string;
  home: string;
  os: NodeJS.Platform;
}

/** The locations for a command run from the current directory. */
export function currentLocations(): Locations {
  return { project: findProjectRoot(process.cwd()), home: homedir(), os: process.platform };
}

/** Where a project or user install keeps its runtime, compiled rules and lock file. */
export function installFolderFor(scope: Exclude<Scope, "managed">, locations: Locations): string {
  return scope === "project"
    ? join(locations.project, ".abp")
    : join(locations.home, ".abp", "user");
}

/** Every account on the machine runs a managed install's hooks, so all must be able to read it. */
export function readersForScope(scope: Scope): Readers {
  return scope === "managed" ? "everyone" : "usual";
}
