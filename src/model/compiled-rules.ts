import type { Job } from "./hook-exchange.ts";
import type { PlatformId } from "./ids.ts";
import type { Policy } from "./policy.ts";
import type { Scope } from "./vocabulary.ts";

/** What `install` set up for one platform. */
export interface CompiledTarget {
  /** The oldest CLI version that the install was resolved for. */
  version: string;
  /** The ids of the rules that each hook, or the mod, serves. See `WHOLE_POLICY`. */
  serves: Partial<Record<Job | "mod", string[]>>;
  /** The `runtime` options of the installed recipes. */
  options: Record<string, string>;
  /** How many hooks share the policy's text between them. */
  parts: number;
  /** The most characters that one hook may hand the model, or null for no limit. */
  outputCap: number | null;
  /** The settings and instruction files that switch hooks on or off, for `protect-policy`. */
  guardedPaths: string[];
  /**
   * Overrides a second reader's deadline, to shorten the lab's test of a reader that never answers.
   */
  readerSeconds?: number;
}

/** The entry in `serves` that means "keep the whole policy in view". No rule can have this id. */
export const WHOLE_POLICY = "*";

/** `rules.json`: all that the runtime knows of the policy, with no Markdown to parse. */
export interface CompiledRules {
  schema: 1;
  scope: Scope;
  /** The live policy file, relative to the folder that holds `rules.json`, or absolute. */
  policyFile: string;
  policy: Omit<Policy, "text">;
  targets: Partial<Record<PlatformId, CompiledTarget>>;
}
