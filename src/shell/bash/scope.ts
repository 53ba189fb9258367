import type { SyntaxNode } from "unbash";
import { LimitError, MAX_DEPTH, TOO_DEEP } from "../limits.ts";
import { type Place, type ShellCommand, type ShellLine, UNKNOWN } from "../line.ts";

const MAX_FOLDERS = 4;

export interface Variable {
  /** One value, or an array's many. */
  values: string[];
  exported: boolean;
}

/** What one shell process knows. The positional parameters are the array `@`. */
export interface Scope {
  variables: Map<string, Variable>;
  /** Every body that the name may have. */
  functions: Map<string, SyntaxNode[]>;
  /** Every folder that the shell may be in. */
  folders: string[];
  earlierFolders: string[][];
}

/** The state of a walk over one line. */
export interface Walk extends Pick<ShellCommand, "input" | "via" | "fedBy" | "elsewhere"> {
  line: ShellLine;
  place: Place;
  scope: Scope;
  depth: number;
  /** The functions that are being followed. */
  calling: string[];
  budget: { left: number };
  /** Follows a node, and returns what it would print. */
  follow(node: SyntaxNode, walk: Walk): string;
}

/** Counts work, and throws once the line has had its share. */
export function countWork(walk: Walk, work: number): void {
  walk.budget.left -= work;
  if (walk.budget.left < 0) throw new LimitError("the command expands too far to judge");
}

/** The depth of the next level. Throws past the limit. */
export function nextDepth({ depth }: Walk): number {
  if (depth >= MAX_DEPTH) throw new LimitError(TOO_DEEP);
  return depth + 1;
}

/** A walk whose changes do not reach the caller: a subshell, or a branch. */
export function fork(walk: Walk): Walk {
  const { variables, functions } = walk.scope;
  countWork(walk, 10 * (variables.size + functions.size));
  const scope = { ...walk.scope, variables: new Map(variables), functions: new Map(functions) };
  return { ...walk, scope };
}

/** Sets a variable, which stays exported if it was. */
export function assign(scope: Scope, name: string, values: string[], exported = false): void {
  const wasExported = scope.variables.get(name)?.exported ?? false;
  scope.variables.set(name, { values, exported: exported || wasExported });
}

/** After something that may have set any variable. Few scripts move the home folder. */
export function forgetVariables(scope: Scope): void {
  for (const name of scope.variables.keys()) if (name !== "HOME") assign(scope, name, [UNKNOWN]);
}

/** Keeps what holds whether or not `branch` ran. Returns whether a known value was lost. */
export function mergeVariables(scope: Scope, branch: Scope): boolean {
  let lost = false;
  for (const [name, variable] of branch.variables) {
    const before = scope.variables.get(name);
    if (before === variable) continue;
    lost ||= before !== undefined && before.values.join() !== UNKNOWN;
    assign(scope, name, [UNKNOWN]);
  }
  for (const [name, bodies] of branch.functions) scope.functions.set(name, bodies);
  return lost;
}

/** Notes that the shell may be in any of these folders. */
export function mayBeIn(scope: Scope, folders: string[]): void {
  const distinct = [...new Set(folders)];
  scope.folders =
    distinct.length > MAX_FOLDERS ? [...distinct.slice(0, MAX_FOLDERS - 1), UNKNOWN] : distinct;
}
