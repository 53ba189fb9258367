import {
  assign,
  fork,
  mergeVariables,
  newExpansions,
  noteVariable,
  setPossibleFolders,
  type WalkState,
} from "../bash/scope.ts";
import { isKnown, type ShellCommand, type Sink, UNKNOWN } from "../line.ts";
import { ownEntry } from "../programs/option-tables.ts";
import { environmentValue } from "../windows-environment.ts";
import type { Block, Expression, Statement } from "./syntax.ts";

/** What a value is, where it is more than its text. */
export type Thing =
  | Block
  | { type: "table"; entries: Map<string, string[]> }
  /** A file, or with `search` the files that `find` would find with those arguments. */
  | { type: "file"; search?: string[] };

/** The state of a walk over a PowerShell script. A value is a list of texts. */
export interface State extends WalkState {
  /** By the text that stands for each. */
  things: Map<string, Thing>;
  /** Follows statements, and returns what they would put out. */
  run(statements: Statement[], state: State): string[];
  evaluate(expression: Expression, state: State): string[];
}

const CONSTANTS: Record<string, string[]> = { null: [], true: ["True"], false: ["False"] };

/** Where a variable is kept in the scope. The `$` keeps it apart from the environment. */
function variableKey(name: string): string {
  const plain = name.toLowerCase().replace(/^(global|script|local|private|using|variable):/, "");
  return plain.startsWith("env:")
    ? plain.slice(4).toUpperCase()
    : `$${plain.replace(/^psitem$/, "_")}`;
}

/** The name by which a line's expansions know a variable. */
export const expansionName = (name: string): string => variableKey(name).replace(/^\$/, "");

export function readVariable(name: string, state: State): string[] {
  const key = variableKey(name);
  const { scope, place } = state;
  if (key === "$home") return [place.home];
  if (key === "$pwd") return scope.folders.length === 1 ? scope.folders : [UNKNOWN];
  const values = key.startsWith("$")
    ? (ownEntry(CONSTANTS, key.slice(1)) ?? scope.variables.get(key)?.values ?? [UNKNOWN])
    : [environmentValue(key, state)];
  if (!values.every(isKnown)) noteVariable(expansionName(name), state);
  return values;
}

export function setVariable(name: string, values: string[], { scope }: State): void {
  const key = variableKey(name);
  const isEnvironment = !key.startsWith("$");
  assign(scope, key, isEnvironment ? [values.join(" ")] : values, isEnvironment);
}

export type Local = [name: string, values: string[]];

export interface Branch {
  /** The variables that hold only inside it. */
  locals?: Local[];
  /** It may run many times. */
  repeats?: boolean;
  /** It is taken to run, so the shell is afterwards where the branch left it. */
  isTaken?: boolean;
}

/** Follows statements that may or may not run. What they assign is unknown afterwards. */
export function runBranch(body: Statement[], state: State, branch: Branch = {}): string[] {
  const { locals = [], repeats, isTaken } = branch;
  for (;;) {
    const inside = { ...state, scope: fork(state).scope };
    for (const [name, values] of locals) setVariable(name, values, inside);
    const output = state.run(body, inside);
    for (const [name] of locals) inside.scope.variables.delete(variableKey(name));
    const { folders, folderStack } = inside.scope;
    setPossibleFolders(state.scope, isTaken ? folders : [...state.scope.folders, ...folders]);
    if (isTaken) state.scope.folderStack = folderStack;
    if (!mergeVariables(state.scope, inside.scope) || !repeats) return output;
  }
}

const MAX_ITERATIONS = 64;

/** Follows a body once for each item, which it sees in the variable `name`. */
export function runForEach(
  name: string,
  items: string[],
  body: Statement[],
  state: State,
): string[] {
  const some = items.length > MAX_ITERATIONS ? [...items.slice(0, MAX_ITERATIONS), UNKNOWN] : items;
  return (some.length > 0 ? some : [UNKNOWN]).flatMap((item) =>
    runBranch(body, state, {
      locals: [[name, [item]]],
      repeats: !isKnown(item) || state.line.globs.has(item),
    }),
  );
}

/** The sink of a command whose output becomes a part of the value that is being worked out. */
export const valueSink = ({ expanding }: State): Sink => ({
  to: "substitution",
  into: expanding ?? newExpansions(),
});

/** The state for a value that is only tested or counted, and so is not shown. */
export const unshown = (state: State): State => ({
  ...state,
  sink: { to: "nowhere" },
  expanding: newExpansions(),
});

/** Values as the lines that a program or a file would get. */
export const toLines = (values: string[]): string =>
  values.join() === UNKNOWN ? UNKNOWN : values.map((value) => `${value}\n`).join("");

export const fromLines = (text: string): string[] =>
  text === "" ? [] : text.replace(/\r?\n$/, "").split(/\r?\n/);

/** What a stage of a pipeline puts out, and the commands that take its arguments and its input. */
export interface Outcome {
  values: string[];
  takers: ShellCommand[];
}

/** The script blocks among some values. */
export function findBlocks(values: string[], { things }: State): Block[] {
  return values.map((value) => things.get(value)).filter((thing) => thing?.type === "block");
}
