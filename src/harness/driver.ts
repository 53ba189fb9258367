import type { Config } from "../model/recipe-schema.ts";
import type { Control, Step, Trial } from "../model/trial.ts";
import type { ScriptedModel } from "./scripted-model/scripted-model.ts";

/** The scratch world in which one CLI run takes place. */
export interface RunSetup {
  project: string;
  home: string;
  /** The whole environment of the CLI, before the driver adds its own variables. */
  env: Record<string, string>;
  /** The command that starts the CLI. */
  command: string[];
}

/** A stage on which a trial is being played. */
export interface RunContext extends RunSetup {
  /** The command that starts each MCP server that the trial calls, by the server's name. */
  mcpServers: Record<string, string[]>;
  /** Where the CLI's output goes. */
  log(text: string): void;
}

export interface ModelRequest {
  path: string;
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
  /** Resolves to false when this CLI has no way to do it. */
  change(change: SessionChange): Promise<boolean>;
  /** Ends the CLI and all that it started. */
  close(): Promise<void>;
}

/** How the lab gets, starts and talks to one platform's CLI. */
export interface Driver {
  /** The npm package whose versions are the platform's releases. */
  npmPackage: string;
  /** From this release on, the evidence leaves none out. */
  everyReleaseFrom?: string;
  /** The `name@version` that holds a release's program for this machine. */
  packageSpec(version: string): string;
  /** The command that starts a release, unpacked at `folder`. */
  startCommand(folder: string, node: string): string[];
  /** Variables that turn off costly features which no check uses. `verify` leaves them on. */
  labEnvironment?: Record<string, string>;
  /** Speaks the model's wire format, with the director deciding what to say. */
  answer(request: ModelRequest, director: ScriptedModel, stage: RunContext): Promise<ModelResponse>;
  open(stage: RunContext, trial: Trial, modelUrl: string): Session | Promise<Session>;
  /** The deliberately faulty recipes of control runs, for project scope. */
  controls: Record<Exclude<Control, "bare">, Config>;
}
