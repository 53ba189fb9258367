import type { ReaderQuestion } from "../../model/reader.ts";

interface FileStat {
  kind: "file" | "dir" | "other";
  size: number;
  mtimeMs: number;
  isLink: boolean;
  realPath?: string;
}

interface ProcessResult {
  exitCode: number;
  stdout: string;
  stderr: string;
}

type Completion = { isAnswered: true; text: string } | { isAnswered: false; reason: string };

/** The part of Claude Code's `$` that the mod uses. */
export interface Engine {
  plugin: { root: string };
  env: { get(name: string): Promise<string | undefined> };
  session: { cwd(): Promise<string>; root(): Promise<string>; model(): Promise<string> };
  clock: { after(milliseconds: number, work: () => void): { cancel(): void } };
  fs: {
    read(path: string): Promise<string>;
    stat(path: string, options: { resolve: boolean }): Promise<FileStat>;
    list(folder: string): Promise<{ name: string; kind: FileStat["kind"]; isLink: boolean }[]>;
  };
  process: {
    run(argv: string[], options: { cwd?: string; timeoutMs: number }): Promise<ProcessResult>;
  };
  model: {
    complete(request: {
      model: string;
      system: string;
      prompt: string;
      timeoutMs: number;
    }): Promise<Completion>;
  };
}

/**
 * The CLI's API as the entry module passes it to the gate. The CLI requires each use of `$` to be
 * written out, so `$` itself stays in the entry module.
 */
export interface Host {
  /** The plugin's folder: `.claude/skills/abp` below the project or the home. */
  pluginRoot: string;
  /** Where the session started. */
  launchFolder: string;
  home: string;
  /** Where the session's shell is now. */
  cwd: Engine["session"]["cwd"];
  read: Engine["fs"]["read"];
  stat: Engine["fs"]["stat"];
  list: Engine["fs"]["list"];
  run: Engine["process"]["run"];
  complete(question: ReaderQuestion): Promise<Completion>;
}

/**
 * A tool call as a mod gets it: the tool's arguments are in the same object as the CLI's own keys.
 */
export interface ToolEvent {
  tool: string;
  [key: string]: unknown;
}

/** `abp.json`, which the recipe writes in the plugin's folder. */
export interface ModSettings {
  schema: 1;
  scope: "project" | "user";
  /** A regular expression for the tools that the rules watch. */
  tools: string;
  /** The seconds after which a call that is still being judged is refused. */
  timeout: number;
}
