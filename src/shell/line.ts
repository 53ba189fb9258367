/** A placeholder for text that the command line does not show, such as the value of `$X`. */
export const UNKNOWN = "\uFFFC";

/** Whether the text has no `UNKNOWN` part. */
export const isKnown = (text: string): boolean => !text.includes(UNKNOWN);

export interface Redirect {
  access: "read" | "write" | "append";
  path: string;
  /** It takes standard output, and not another stream. */
  takesOutput?: boolean;
}

/** The expansions in one command's words, or in the text that it is fed. */
export interface Expansions {
  /** The variables whose values it takes, where those are not known. `*` may be any. */
  variables: string[];
  /** The variables that get the result. */
  assigned: string[];
  /** The commands that get the result: the command, and those that it runs. */
  commands: ShellCommand[];
  asInput: boolean;
}

/** Where a command's standard output goes. */
export type Sink =
  | { to: "caller" | "nowhere" }
  | { to: "files"; paths: string[] }
  /** The next stage of a pipeline, with the commands that it runs. */
  | { to: "pipe"; commands: ShellCommand[] }
  | { to: "substitution"; into: Expansions };

export type Dialect = "bash" | "powershell" | "cmd";

/** A cmdlet, or a command that cmd carries out itself, with its names in full and in lower case. */
export interface CmdletCall {
  name: string;
  parameters: Map<string, string[]>;
  /** The values that no parameter takes. */
  rest: string[];
}

/** One command that a line would run, with its words as the program would get them. */
export interface ShellCommand {
  /** The name without its folder. Empty for a redirect that belongs to no program. */
  program: string;
  /** The name as it was written. */
  word: string;
  args: string[];
  /** What was written, where `program` and `args` are the POSIX command that does the same. */
  cmdlet?: CmdletCall;
  cwd: string;
  /** The environment variables that the line sets for it. */
  env: Record<string, string>;
  input: string;
  output: string;
  sink: Sink;
  redirects: Redirect[];
  /** The wrappers around it, outermost first. Each is a command of the line too. */
  via: string[];
  /** The commands before it in its pipeline. */
  pipedFrom: ShellCommand[];
  /** It stands after `||`, so it runs only if one of these has failed. */
  afterFailureOf?: ShellCommand[];
  /** It runs in a container or on another machine, so its paths are not local. */
  elsewhere: boolean;
}

export interface Glob {
  pattern: string;
  /** Whether `*` matches a leading dot, as it does for `find`. */
  dot: boolean;
  /** It matches in any letter case, as the wildcards of PowerShell and cmd do. */
  anyCase?: boolean;
  /** Set when the word stands for the results of `find`, which may be fewer than `pattern` matches. */
  find?: FindSearch;
}

/** The tests and actions of a `find` command. */
export type FindExpression =
  | { type: "and" | "or"; parts: FindExpression[] }
  | { type: "not"; part: FindExpression }
  | { type: "primary"; name: string; value: string };

export interface FindSearch {
  /** The folder to search as it was written, and as a glob. */
  start: string;
  startPattern: string;
  /** Every result's name matches this, in some letter case. */
  name: string;
  /** A path is a result when this reaches the primary `-print`, which stands for any action. */
  expression: FindExpression;
  minDepth: number;
  maxDepth: number;
}

/** Everything that can be known about a command line without running it. */
export interface ShellLine {
  /** In the order in which they would run. */
  commands: ShellCommand[];
  /** Those that take a variable's unknown value, in order. */
  expansions: Expansions[];
  /** The words that are globs, by their text. */
  globs: Map<string, Glob>;
  /** The text that the line itself puts in a file, by path, in case it goes on to run it. */
  written: Map<string, string>;
  /** Why the line may run more than `commands`. */
  doubts: Set<string>;
}

/** The folders that a command line's paths are resolved against. */
export interface ShellContext {
  cwd: string;
  home: string;
  projectRoot: string;
}
