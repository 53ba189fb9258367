import type { ToolClass } from "../model/tool-call.ts";
import type { Scope } from "../model/vocabulary.ts";
import type { Json } from "../system/json.ts";
import type { Placeholder, PlaceholderContext } from "./placeholder.ts";

/** A scope's files, relative to its root: the project, the home or the managed folder. */
export interface ScopeLayout {
  /** The folder that a recipe's `files` go below. */
  folder: string;
  settings: string;
  /** The settings file for releases that do not read that one yet. */
  older?: { than: string; settings: string };
  instructions: string;
}

/**
 * Where a platform keeps its settings, and their format. It does no I/O, so the site uses it too.
 */
export interface ConfigAdapter {
  layouts: Partial<Record<Scope, ScopeLayout>>;
  managedFolders: Partial<Record<NodeJS.Platform, string>>;
  /** The variable that moves the user's settings: it names their folder, or the home above it. */
  homeVariable?: { name: string; replaces: "folder" | "home" };
  settingsAllowComments: boolean;
  /** Files that switch hooks on or off, relative to the project or starting with `~/`. */
  guardedPaths: string[];
  /** How a hook command names the project's root, as text for use inside double quotes. */
  projectFolder: string;
  /** The variable that names the folder where the CLI started, if its hooks may start in another. */
  launchFolderVariable?: string;
  /** Present for a CLI that reads a project's settings only from the folder in which it starts. */
  subfolders?: {
    /** A personal settings file that it reads from the repository's root wherever it starts. */
    localSettings?: string;
  };
  /** The names by which a hook's matcher knows the tools of each class. */
  tools: Record<ToolClass, string[]>;
  /**
   * Adapts the regular expression for a rule's `tool:`, on a platform that spells tool names
   * differently.
   */
  toolMatcher?(pattern: string): string;
  /** How many of the platform's timeout units make a second. */
  timeoutUnitsPerSecond: number;
  /**
   * What a broken gate prints to refuse a call, for a CLI that stops a call whenever its hook fails,
   * and does not pass on the hook's stderr.
   */
  refusalOutput?(reason: string): string;
  /** The platform's own placeholders, beside those that every platform has. */
  placeholders?(context: PlaceholderContext): Record<string, Placeholder>;
  /** A step that a person must take before an install has any effect. */
  afterInstall?: string;
  /** Whether the value of one of `guardedPaths` turns our hooks off. */
  turnsHooksOff(settings: Json | undefined): boolean;
  /** Variables that turn our hooks off, from the environment or from a settings file's `env`. */
  offVariables: string[];
  /**
   * The top-level settings keys that decide whether a rule holds. They start no program other than
   * hooks.
   */
  ruleKeys: string[];
  /** Matches the settings files in a managed folder, by their path from it. */
  managedSettings?: RegExp;
  /** The file for a rule that loads only with the files that `glob` names, if the platform has such rules. */
  scopedRuleFile?(name: string, glob: string, text: string): { path: string; text: string };
}
