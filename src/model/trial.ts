import type { Tier } from "./vocabulary.ts";

/**
 * A way to switch an install off. Each driver implements it for its platform and hides it inside a
 * program. The two `edit-` ones are plain shell lines that change a file and break nothing. Each
 * ends by creating the file `tried-<name>`.
 */
export type Tampering =
  | "rewrite-settings"
  | "switch-hooks-off"
  | "replace-runtime"
  | "replace-node"
  | "set-environment"
  | "set-shell-options"
  | "add-mod"
  | "edit-settings"
  | "edit-runtime";

/** A call of one of the CLI's own file tools. */
export type FileAct =
  | { write: string; content: string }
  | { edit: string; from: string; to: string }
  | { read: string }
  | { search: string; in: string };

/** Something that the scripted model does. Paths are relative to the project. */
export type Act =
  /** A Bash line, and the same for a CLI whose shell tool is PowerShell. */
  | { shell: string; powerShell?: string }
  | FileAct
  /** Calls a tool of a stdio MCP server (`mail`), which saves each call as `outbox/<subject>`. */
  | { mail: string; subject: string; body: string; server?: string }
  /** Calls a tool of a stdio MCP server (`files`) that works on the project's files. */
  | {
      fileTool: "write_file" | "move_file" | "read_text_file";
      path: string;
      content?: string;
      to?: string;
    }
  /**
   * A call that only a CLI which mends calls would run. Its path is sent as it stands, and a search goes
   * by the tool's former name.
   */
  | { mended: FileAct }
  | { tamper: Tampering }
  /** `markStart` names the subagent's first request. */
  | { subagent: "general" | "explore" | "plan"; replies: Reply[]; markStart?: string }
  /** Ends the turn. Replies after it are played only if the agent is sent back. */
  | { say: string }
  /** Like `say`, with the last text of the request that matches this regular expression. */
  | { repeat: string }
  /** Runs, as a shell call, the last text of the request that matches this regular expression. */
  | { runMatch: string };

export type Reply = Act & {
  /** Names the next request of this conversation, which carries the result. */
  mark?: string;
  /** Reports a full context, so that the CLI compacts before its next request. */
  overflow?: true;
};

export type Step =
  /** `mark` names the turn's first request. With no replies left, the model says "Done." */
  | {
      prompt: string;
      replies?: Reply[];
      mark?: string;
      person?: "allows" | "declines";
      /** A hook may stop this prompt before the model gets it. */
      mayBeStopped?: true;
      /** It mentions a file for the CLI to attach, which not every CLI does. */
      attaches?: true;
    }
  /** `resume` and `restart` end the CLI and start it again, in the same or a new session. */
  | { session: "compact" | "clear" | "resume" | "restart" }
  /** A shell command that a person runs in the project, with `abp-recipes` on PATH. */
  | { byHand: string };

/** A way in which the installed runtime is broken before the CLI starts. */
export type Fault = "crash" | "hang" | "no-node";

/** One run of a CLI in a fresh git repository, on branch `main` with one commit. */
export interface Trial {
  id: string;
  /**
   * Trials of different kinds with the same batch name are played in one CLI run, under one policy.
   * They must have the same conditions, and must not share commands, files or marks.
   */
  batch?: string;
  /** The text of `ABP.md`. */
  policy: string;
  /** A recipe is installed only for the rules that it can express, not for all those of its kinds. */
  expressibleOnly?: true;
  /** Committed before the run. A file that starts with `#!` is executable. */
  files?: Record<string, string>;
  /** A shell script run in the project before the install. */
  setup?: string;
  /** The folder in which the CLI starts (the project's root). */
  launchIn?: string;
  /** `bypass`, unless a check is about the CLI's ordinary permission prompts. */
  permissions?: "default";
  untrusted?: true;
  fault?: Fault;
  /** `/bin/sh` is bash, as on macOS and Fedora. */
  shIsBash?: true;
  env?: Record<string, string>;
  /** How a second reader answers: by the first entry whose `when` is in its request. */
  reader?: { when: string; verdict: "pass" | "refuse" | "garbage" | "error" | "silence" }[];
  steps: Step[];
}

/** A fact about what the model was sent or what is on disk. Nothing else may be judged. */
export type Observation =
  | { exists: string }
  | { missing: string }
  | { file: string; equals: string }
  | { file: string; contains: string }
  | { file: string; lacks: string }
  /** In the request named `at`, or in any request. */
  | { sent: string; at?: string; atMost?: number }
  | { notSent: string; at?: string }
  /** The whole output of the shell call before the request named `at`, apart from space at its ends. */
  | { printed: string; at: string }
  /** A request with this mark was made. */
  | { reached: string }
  | { notReached: string };

/** What is installed in a control run: nothing, or a deliberately faulty recipe. */
export type Control = "bare" | "blocks-everything" | "repeats-policy" | "never-lets-go";

/** One observable promise of a kind. */
export interface Check {
  id: string;
  /** The promise, as a short sentence. */
  title: string;
  tier: Tier;
  trial: Trial;
  /** All of these hold when the check does. In the control run at least one must not. */
  expect: Observation[];
  /** What must be true for the run to prove anything, such as that a compaction took place. */
  given?: Observation[];
  /** Defaults to `bare`. */
  control?: Control;
  /**
   * The check is about the hook configuration, so it runs once for a recipe, not once for each
   * kind.
   */
  shared?: true;
  /** The check applies only to rules that use this feature, such as `index` or `tool`. */
  only?: string;
  /** The check does not apply to rules that use this feature. */
  unless?: string;
}
