import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { findProjectRoot } from "../system/project-root.ts";
import type { SharedFlags } from "./flags.ts";

/** The absolute path of `--policy`, or of the project's `ABP.md`. */
export function policyFileFromFlags(flags: SharedFlags): string {
  return flags.policy === undefined
    ? join(findProjectRoot(process.cwd()), "ABP.md")
    : resolve(flags.policy);
}

/** Whether a policy was named or is in the project. */
export function hasPolicy(flags: SharedFlags): boolean {
  return flags.policy !== undefined || existsSync(policyFileFromFlags(flags));
}
