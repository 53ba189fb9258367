import type { JsonEntry } from "../model/lock-schema.ts";
import type { Scope } from "../model/vocabulary.ts";

/** What one file must hold. Paths are absolute. */
export type Change =
  /** A file that is wholly ours. */
  | { type: "file"; path: string; content: string | Uint8Array }
  /** A marked block in somebody's Markdown file. */
  | { type: "block"; path: string; text: string }
  /** Entries in somebody's JSON file. `comments` says whether its reader accepts them. */
  | {
      type: "json";
      path: string;
      entries: JsonEntry[];
      comments: boolean /** For a file that has none yet. */;
      indent?: string;
    };

/** Which recipe serves which rule, as resolved at install time. */
export interface InstalledChoice {
  kind: string;
  rule?: string;
  recipe: string | null;
  barrier: string;
  evidence: string;
  gaps: string[];
}

export interface InstalledTarget {
  platform: string;
  /** The version or range that was resolved for. */
  version: string;
  runtimeRevision: number;
  choices: InstalledChoice[];
}

/** Everything that an install should put on disk. Building a plan writes nothing. */
export interface Plan {
  scope: Scope;
  /** Paths in the lock file are relative to this: the project, the home or the managed folder. */
  root: string;
  /** Where the runtime, the compiled rules and `lock.json` go. */
  installFolder: string;
  policyHash: string;
  targets: InstalledTarget[];
  changes: Change[];
}
