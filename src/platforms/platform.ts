import type { ToolClass } from "../kinds/kind.ts";
import type { Scope } from "../vocabulary.ts";
import type { PlatformId } from "./ids.ts";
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

/** What the planner and the CLI need to know of a platform. It does no I/O, so the site uses it too. */
export interface Platform {
  id: PlatformId;
  name: string;
  /** The flag that names its version, without dashes. */
  flag: string;
  /** The program on PATH. */
  program: string;
  /** Raise this by hand when the runtime's exchange with this CLI changes. It voids the evidence. */
  runtimeRevision: number;
  layouts: Partial<Record<Scope, ScopeLayout>>;
  managedFolders: Partial<Record<NodeJS.Platform, string>>;
  /** The variable that moves the user's settings: it names their folder, or the home above it. */
  homeVariable?: { name: string; replaces: "folder" | "home" };
  settingsAllowComments: boolean;
  /** Files that switch hooks on or off, relative to the project or starting with `~/`. */
  guardedPaths: string[];
  /** How a hook command names the project's root, as text for use inside double quotes. */
  projectFolder: string;
  /** The names by which a hook's matcher knows the tools of each class. */
  tools: Record<ToolClass, string[]>;
  /** The matcher for a rule's `tool:`, once made a regular expression, if the platform spells it otherwise. */
  toolMatcher?(pattern: string): string;
  /** How many of the platform's timeout units make a second. */
  timeoutUnitsPerSecond: number;
  /** The platform's own placeholders, beside those that every platform has. */
  placeholders?(context: PlaceholderContext): Record<string, Placeholder>;
  /** A step that a person must take before an install has any effect. */
  afterInstall?: string;
}
