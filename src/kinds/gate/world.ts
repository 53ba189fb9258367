import { isAbsolute } from "pathe";
import type { Rule } from "../../model/policy.ts";
import type { Reader } from "../../model/reader.ts";
import type { ShellCommand, ShellLine } from "../../shell/line.ts";
import { joinPath, normalizePath } from "../../system/paths.ts";
import type { Folding } from "./files/folding.ts";

export interface Entry {
  isFolder: boolean;
  size: number;
  /** In milliseconds since 1970. */
  modified: number;
}

/** The entries of some folders, in the order of those folders. */
export interface Batch {
  /** Files and folders. */
  paths: string[];
  folders: Set<string>;
}

export interface RunOptions {
  cwd: string;
  seconds: number;
  /** What will do in place of the script on a Windows that has no `sh`. */
  withoutSh?: string;
}

export interface RunResult {
  passed: boolean;
  timedOut: boolean;
  /** The end of what it printed. */
  output: string;
}

export const GIT_SECONDS = 4;

/** With these, git takes no lock, starts no file monitor, and quotes only control characters. */
export const GIT_OPTIONS = [
  "--no-optional-locks",
  "-c",
  "core.fsmonitor=false",
  "-c",
  "core.quotePath=false",
];

/** All the I/O that a decision may do. Paths are absolute, and a missing path is not an error. */
export interface World {
  projectRoot: string;
  home: string;
  /** What `protect-policy` guards: from the project root, absolute, or starting with `~/`. */
  policyPaths: string[];
  /** Whether secret values are masked in a tool's result before the model reads it. */
  masksSecrets: boolean;
  /** Tells masking of a covered file that it may not have found. False if it cannot mask that file. */
  maskFile?(path: string): boolean;
  /** Follows links. */
  stat(path: string): Promise<Entry | undefined>;
  /** A link to a folder is not reported as a folder, so that a directory walk cannot loop. */
  list(folder: string): Promise<{ name: string; isFolder: boolean }[]>;
  /** Lists many folders at once, where `list` is slow. Undefined if that fails. */
  listMany?(folders: string[]): Promise<Batch | undefined>;
  read(path: string): Promise<string | undefined>;
  /** The path with its links followed, as far as it exists. */
  realPath(path: string): Promise<string>;
  /** How the file system that holds a path compares names. */
  folding(path: string): Folding;
  /** All matches of a rule's regular expression. Throws a `LimitError` if matching times out. */
  findMatches(pattern: string, text: string): string[];
  /**
   * What a git command that changes nothing prints, in English. Undefined if it fails or takes over
   * `GIT_SECONDS`. It is absent where there is no git, as in a browser.
   */
  git?(folder: string, args: string[]): Promise<string | undefined>;
  /** Runs a line with `sh`. It is absent where nothing may run, as in `try`. */
  run?(script: string, how: RunOptions): Promise<RunResult>;
  /** It is absent where no model may be asked, as in `try`. */
  reader?: Reader;
  /** Whether a shim will judge this command of the line by the rule, as the command starts. */
  reachesShim?(rule: Rule, command: ShellCommand, line: ShellLine): Promise<boolean>;
  /** Whether a call of this session has met a rule whose role remembers that. Absent with no session. */
  wasMet?(rule: Rule): Promise<boolean>;
  /** The time after which a file must have been written to be fresh for a `write-first` rule. */
  freshAfter(rule: Rule): Promise<number>;
}

/** One of `policyPaths`, made absolute. */
export function resolvePolicyPath(
  { projectRoot, home }: Pick<World, "projectRoot" | "home">,
  path: string,
): string {
  if (path.startsWith("~/")) return joinPath(home, path.slice(2));
  return isAbsolute(path) ? normalizePath(path) : joinPath(projectRoot, path);
}
