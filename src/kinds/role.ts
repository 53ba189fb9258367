import type { Rule } from "../model/policy.ts";
import type { ToolClass } from "../model/tool-call.ts";
import type { ShellContext } from "../shell/line.ts";
import type { ReportRow } from "./canary/report.ts";
import type { RuleCount } from "./canary/rule-counts.ts";
import type { FileGuard } from "./gate/file-guard.ts";
import type { PathSet } from "./gate/files/path-set.ts";
import type { Decision } from "./gate/parsed-call.ts";
import type { Indexer } from "./gate/rule-index.ts";
import type { ListFiles } from "./gate/turn-end.ts";
import type { Ruling } from "./gate/verdict.ts";
import type { World } from "./gate/world.ts";

interface RoleRequirements {
  /** The tools whose input it looks at. A rule with `tool:` also sees those that it names. */
  watches: ToolClass[] | ((rule: Rule) => ToolClass[]);
  /** How long a rule with no `timeout` may take, or 0 if it waits on no check and no model. */
  deadlineSeconds: number;
  /** The kind needs a process of its own, for example for state files, so the mod cannot run it. */
  needsProcess: boolean;
}

/** Hands the policy to the model when a session starts, after a compaction and with a prompt. */
export interface InViewRole extends RoleRequirements {
  acts: "in-view";
}

/** Asks for the session's report with a prompt, and looks for it in the answer. */
export interface ReportRole extends RoleRequirements {
  acts: "with-report";
  /** Whether the prompt with this number, from 1, is one whose answer carries the report. */
  isDue(rule: Rule, prompt: number): boolean;
}

/** Judges a tool call before it runs. */
export interface GateRole extends RoleRequirements {
  acts: "before-call";
  decide: Decision;
  /** Without it, every rule of the kind meets every call. */
  index?: Indexer;
  /** The command patterns that a shim watches for the rule, so that it holds inside scripts too. */
  commandsInScripts?(rule: Rule, place: ShellContext): string[];
  /** The access to its `path` that a CLI's own permission rules or sandbox should deny. */
  deniesAccess?: "read" | "write";
  /** It also refuses a change of the CLI's settings that would turn the hooks off. */
  guardsSettings?: true;
  /** The files whose change by a call is reported afterwards. */
  guardsFiles?: FileGuard;
  /** The files that may change once a person has agreed, if the rule names any. */
  filesToAskAbout?(rule: Rule, roots: string[], world: World): PathSet | undefined;
  /** No commit may add or change its `path`. */
  keepsOutOfCommits?: true;
  /** How a commit's message breaks the rule, if it does, as the end of a sentence about it. */
  findMessageFault?(rule: Rule, message: string, world: World): string | undefined;
  /** The time of each call that meets the rule is stored, for `World.freshAfter` and `World.wasMet`. */
  remembersLastPass?: true;
  /** Its figure in the report, where the usual count of refusals would mislead. */
  reportFigure?(rule: Rule, count: RuleCount): Omit<ReportRow, "label">;
}

/** Judges whether a turn that changed files may end. */
export interface TurnEndRole extends RoleRequirements {
  acts: "at-turn-end";
  /** The files below `root` whose change calls for the decision. */
  selectFiles(rule: Rule, root: string, listFiles: ListFiles, world: World): Promise<string[]>;
  /** `roots` has the project's root in each worktree where they changed, and `current` the agent's. */
  decide(
    rule: Rule,
    roots: string[],
    current: string,
    run: NonNullable<World["run"]>,
  ): Promise<Ruling>;
}

/** Judges whether a turn may end, by which files the agent changed in it. */
export interface TurnChangesRole extends RoleRequirements {
  acts: "on-turn-changes";
  watchedFiles(rule: Rule, roots: string[], world: World): PathSet;
  /** `changed` has absolute paths, and `root` is the project's root in their worktree. */
  decide(rule: Rule, changed: string[], root: string, world: World): Ruling | undefined;
}

/**
 * When a kind acts and what it needs. Code outside a kind's folder branches on this, never on the
 * kind's id.
 */
export type Role = InViewRole | ReportRole | GateRole | TurnEndRole | TurnChangesRole;
