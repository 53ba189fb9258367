import type { Rule } from "../model/policy.ts";
import type { Scope } from "../model/vocabulary.ts";

/**
 * What `{{name}}` stands for in a recipe's config. A number keeps its type where the placeholder is
 * the whole value. A list is spread into the array that holds the placeholder. A key whose whole
 * value is null is left out.
 */
export type Placeholder = string | number | string[] | null;

/** The two modules of the mod. */
export interface ModFiles {
  entry: string;
  gate: string;
}

/** What a recipe's placeholders are filled from. */
export interface PlaceholderContext {
  scope: Scope;
  /** The rules that the recipe enforces. */
  rules: Rule[];
  /** The policy file: relative to the project in project scope, else absolute. */
  policyPath: string;
  policyText: string;
  /** The managed install's folder, absolute. The other scopes name theirs through a variable. */
  managedInstallFolder?: string;
  /** The number of hooks that share the policy's text. */
  parts: number;
  /** Overrides the hook timeout, to shorten the lab's test of a hook that hangs. */
  timeoutSeconds?: number;
  /** Overrides a second reader's deadline, for the same reason. */
  readerSeconds?: number;
  /** Absent where a config is only shown. */
  mod?: ModFiles;
}
