import type { SyntaxNode } from "unbash";
import { LimitError, MAX_DEPTH, TOO_DEEP } from "../limits.ts";
import {
  type Dialect,
  type Expansions,
  type ShellCommand,
  type ShellContext,
  type ShellLine,
  UNKNOWN,
} from "../line.ts";

const MAX_FOLDERS = 4;

export interface Variable {
  /** One value, or the elements of an array. */
  values: string[];
  exported: boolean;
}

/** The state of one shell process. The positional parameters are the array `@`. */
export interface Scope {
  variables: Map<string, Variable>;
  /** Every body that the name may have. */
  functions: Map<string, SyntaxNode[]>;
  /** Every folder that the shell may be in. */
  folders: string[];
  folderStack: string[][];
}

/** The state of a walk over one line. */
export interface WalkState
  extends Pick<ShellCommand, "input" | "sink" | "via" | "pipedFrom" | "elsewhere"> {
  line: ShellLine;
  place: ShellContext;
  scope: Scope;
  /** Collects the expansions of the words that are being expanded. */
  expanding?: Expansions;
  depth: number;
  /** The functions that are being followed. */
  callStack: string[];
  /** The functions that the line may have exported, or printed for another shell. `*` is all of them. */
  exportedFunctions: Set<string>;
  budget: { left: number };
  /** Follows a node, and returns what it would print. */
  follow(node: SyntaxNode, state: WalkState): string;
  /** The same for a script's text, in each shell. */
  dialects: Record<Dialect, (script: string, state: WalkState) => string>;
}

/** Counts work, and throws once the line's budget is used up. */
export function countWork(state: WalkState, work: number): void {
  state.budget.left -= work;
  if (state.budget.left < 0) throw new LimitError("the command expands too far to judge");
}

/** The depth of the next level. Throws past the limit. */
export function nextDepth({ depth }: WalkState): number {
  if (depth >= MAX_DEPTH) throw new LimitError(TOO_DEEP);
  return depth + 1;
}

/** Copies the state for a subshell or a branch, whose changes must not reach the caller. */
export function fork(state: WalkState): WalkState {
  const { variables, functions } = state.scope;
  countWork(state, 10 * (variables.size + functions.size));
  const scope = { ...state.scope, variables: new Map(variables), functions: new Map(functions) };
  return { ...state, scope };
}

/** Sets a variable, which stays exported if it was. */
export function assign(scope: Scope, name: string, values: string[], exported = false): void {
  const wasExported = scope.variables.get(name)?.exported ?? false;
  scope.variables.set(name, { values, exported: exported || wasExported });
}

/** Marks every variable as unknown, except `HOME`, which few scripts change. */
export function forgetVariables(scope: Scope): void {
  for (const name of scope.variables.keys()) if (name !== "HOME") assign(scope, name, [UNKNOWN]);
}

/** Marks the variables that `branch` set as unknown. Returns whether a known value was lost. */
export function mergeVariables(scope: Scope, branch: Scope): boolean {
  let lost = false;
  for (const [name, variable] of branch.variables) {
    const before = scope.variables.get(name);
    if (before === variable) continue;
    lost ||= before !== undefined && before.values.join() !== UNKNOWN;
    assign(scope, name, [UNKNOWN]);
  }
  for (const [name, bodies] of branch.functions) {
    const before = scope.functions.get(name) ?? [];
    if (before !== bodies) scope.functions.set(name, [...new Set([...before, ...bodies])]);
  }
  return lost;
}

/** Records the folders that the shell may be in. */
export function setPossibleFolders(scope: Scope, folders: string[]): void {
  const distinct = [...new Set(folders)];
  scope.folders =
    distinct.length > MAX_FOLDERS ? [...distinct.slice(0, MAX_FOLDERS - 1), UNKNOWN] : distinct;
}

/** Starts a record of expansions whose result goes to these commands. */
export function newExpansions(commands: ShellCommand[] = [], asInput = false): Expansions {
  return { variables: [], assigned: [], commands, asInput };
}

/** Notes that the words being expanded take the value of a variable. */
export function noteVariable(name: string, { expanding, line }: WalkState): void {
  if (expanding?.variables.push(name) === 1) line.expansions.push(expanding);
}

/** The state for a command whose output is substituted into the words being expanded. */
export function substitutionState(state: WalkState): WalkState {
  const into = state.expanding ?? newExpansions();
  return { ...fork(state), sink: { to: "substitution", into }, expanding: undefined };
}
