// In code mode the model sends one script, such as `text(await tools.exec_command({ cmd: "ls" }))`.
import type { Token } from "js-tokens";
import type { Json } from "../../system/json.ts";
import { tryOrUndefined } from "../../system/try-or-undefined.ts";
import {
  accept,
  type Cursor,
  literalText,
  readTerm,
  readValue,
  tokenize,
} from "./script-values.ts";

/** The name of the tool that runs a script. */
export const SCRIPT_TOOL = "exec";

/** The start of a result that comes before its script has ended. */
export const STILL_RUNNING = "Script running with cell ID";

/** A call in a script. A part of `input` that the script computes is `null`. */
export type NestedCall = { name: string; input: Json };

const LIST_METHODS = ["map", "forEach", "flatMap"];

/** The variable and the items of a loop over a known list, if that list starts at the cursor. */
function readLoop(cursor: Cursor): [string, Json[]] | undefined {
  const { tokens, at } = cursor;
  const items = readTerm(cursor);
  if (!Array.isArray(items)) return undefined;
  if (tokens[at - 1]?.value === "of") return [tokens[at - 2]?.value ?? "", items];
  const isMethod = accept(cursor, ".") && LIST_METHODS.some((name) => accept(cursor, name));
  if (!isMethod || !accept(cursor, "(")) return undefined;
  accept(cursor, "async");
  accept(cursor, "(");
  return [tokens[cursor.at]?.value ?? "", items];
}

/** The input at the cursor, once for each item of every loop whose variable it uses. */
function readInputs(start: Cursor, loops: Map<string, Json[]>): Json[] {
  const end = { ...start };
  readValue(end);
  const names = start.tokens
    .slice(start.at, end.at)
    .filter((_, index) => start.tokens[start.at + index + 1]?.value !== ":");
  let scopes = [start.variables];
  for (const [name, items] of loops) {
    if (!names.some(({ value }) => value === name)) continue;
    scopes = scopes.flatMap((scope) => items.map((item) => new Map(scope).set(name, item)));
  }
  return scopes.map((variables) => readValue({ ...start, variables }));
}

function findCalls(tokens: Token[]): NestedCall[] {
  const calls: NestedCall[] = [];
  const variables = new Map<string, Json>();
  const loops = new Map<string, Json[]>();
  for (const [at, { value }] of tokens.entries()) {
    const [next, name = "", bracket] = tokens.slice(at + 1, at + 4).map((token) => token.value);
    if (value === "tools" && next === "." && bracket === "(") {
      calls.push(
        ...readInputs({ tokens, at: at + 4, variables }, loops).map((input) => ({ name, input })),
      );
    } else if (next === "=" || next === "+=" || next === "of" || next === "=>") {
      variables.set(value, next === "=" ? readValue({ tokens, at: at + 2, variables }) : null);
      if (next === "=") loops.delete(value);
    } else if (value === "[" || variables.has(value)) {
      const loop = readLoop({ tokens, at, variables });
      if (loop) loops.set(...loop);
    }
  }
  return calls;
}

/** The calls that a script's text shows, in the order in which they are written. */
export function listNestedCalls(script: string): NestedCall[] {
  return tryOrUndefined(() => findCalls(tokenize(script))) ?? [];
}

/** The text of every string in a script. */
export function listStrings(script: string): string[] {
  const isString = ({ type }: Token): boolean =>
    type === "StringLiteral" || type === "NoSubstitutionTemplate";
  return tryOrUndefined(() => tokenize(script).filter(isString).map(literalText)) ?? [];
}
