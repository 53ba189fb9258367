import type { Config } from "../model/recipe-schema.ts";
import type { Control, Step, Trial } from "../model/trial.ts";
import type { ScriptedModel } from "./scripted-model/scripted-model.ts";

/** The scratch folders, environment and command of one CLI run. */
export interface RunSetup {
  project: string;
  home: string;
  /** The whole environment of the CLI, before the driver adds its own variables. */
  env: Record<string, string>;
  /** The command that starts the CLI. */
  command: string[];
  /** The CLI's shell tool is PowerShell. */
  usesPowerShell?: boolean;
}

/** The setup of a run in progress, with its MCP servers and its log. */
export interface RunContext extends RunSetup {
  /** The command that starts each MCP server that the trial calls, by the server's name. */
  mcpServers: Record<string, string[]>;
  /** Where the CLI's output goes. */
  log(text: string): void;
}

export interface ModelRequest {
  path: string;
  userAgent?: string;
  body: unknown;
}

export interface ModelResponse {
  status: number;
  contentType: string;
  body: string;
}

export type PromptStep = Extract<Step, { prompt: string }>;
export type SessionChange = Extract<Step, { session: string }>["session"];

/** A running CLI. Each method settles when the CLI is idle again, and rejects if it died. */
export interface Session {
  prompt(text: string, person: PromptStep["person"]): Promise<void>;
  /** Resolves to false when this CLI does not support the change. */
  change(change: SessionChange): Promise<boolean>;
  /** Kills the CLI and every process that it started. */
  close(): Promise<void>;
}

/** How the lab gets, starts and talks to one platform's CLI. */
export interface Driver {
  /** The npm package whose versions are the platform's releases. */
  npmPackage: string;
  /** The evidence covers every release from this one on. */
  everyReleaseFrom?: string;
  /** An `@` mention in a prompt attaches no file. */
  attachesNoFiles?: true;
  /** The variable that names where the program unpacks itself, so that the lab can have it do so once. */
  unpackFolderVariable?: string;
  /** On Windows its shell tool is Git Bash, where that is installed, and not PowerShell. */
  prefersGitBash?: true;
  /** The `name@version` that holds a release's program for a system, by default this one. */
  packageSpec(version: string, os?: NodeJS.Platform): string;
  /** The command that starts a release, unpacked at `folder`. */
  startCommand(folder: string, node: string, os?: NodeJS.Platform): string[];
  /** Answers a request in the platform's wire format. `model` decides the content. */
  answer(request: ModelRequest, model: ScriptedModel, context: RunContext): Promise<ModelResponse>;
  open(context: RunContext, trial: Trial, modelUrl: string): Session | Promise<Session>;
  /** The deliberately faulty recipes of control runs, for project scope. */
  controls: Record<Exclude<Control, "bare">, Config>;
}
