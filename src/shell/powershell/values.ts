import { basename, dirname } from "pathe";
import { countWork, forgetVariables, nextDepth } from "../bash/scope.ts";
import { STEP_COST } from "../limits.ts";
import { isKnown, UNKNOWN } from "../line.ts";
import { isListed } from "../options.ts";
import { parseScript } from "./parse-script.ts";
import type { State } from "./state.ts";
import type { Block } from "./syntax.ts";

/** Parses text that the line goes on to run, and notes why it may run more than it shows. */
export function parseText(text: string, state: State): Block {
  countWork(state, STEP_COST + 5 * text.length);
  const { block, isValid } = parseScript(text);
  if (!isKnown(text)) state.line.doubts.add("it hands a shell text that is not on the line");
  if (!isValid) state.line.doubts.add("it is not valid PowerShell");
  return block;
}

/** Follows text as a script, in the scope of its caller. */
export function runText(text: string, state: State): string[] {
  const output = state.run(parseText(text, state).body, { ...state, depth: nextDepth(state) });
  if (!isKnown(text)) forgetVariables(state.scope);
  return output;
}

/** A property of each value, where that is an entry of a table or a part of a path. */
export function readProperty(values: string[], name: string, { things, line }: State): string[] {
  return values.flatMap((value) => {
    const thing = things.get(value);
    if (thing?.type === "table") return thing.entries.get(name) ?? UNKNOWN;
    if (isListed("fullname path pspath providerpath source", name)) return value;
    if (thing?.type !== "file" || line.globs.has(value)) return UNKNOWN;
    if (name === "name") return basename(value);
    return isListed("directory directoryname parent", name) ? dirname(value) : UNKNOWN;
  });
}

/** The values that are a list even if they hold one text. `+` adds an item to those. */
const lists = new WeakSet<string[]>();

export function asList(values: string[]): string[] {
  const list = [...values];
  lists.add(list);
  return list;
}

/** The result of an operator, for those that build a command or a path. */
export function applyOperator(operator: string, left: string[], right: string[]): string[] {
  const [first = "", second = ""] = right;
  switch (operator.replace(/^-[ic](?=split|replace)/, "-")) {
    case ",":
      return asList(right);
    case "+":
      if (left.length !== 1 || lists.has(left)) return asList([...left, ...right]);
      return /^\d+$/.test(left.join()) ? [UNKNOWN] : [left.join() + right.join(" ")];
    case "-join":
      return [left.length > 0 ? left.join(first) : right.join("")];
    case "-f":
      return [
        left
          .join(" ")
          .replace(/\{(\d{1,4})([^{}]*)\}/g, (_, at, format) => (!format && right[at]) || UNKNOWN),
      ];
    case "-split":
      return /^[ ,;=]$/.test(first) && !second
        ? left.flatMap((text) => text.split(first))
        : [UNKNOWN];
    case "-replace":
      return [UNKNOWN + (second && second + UNKNOWN)];
    default:
      return [UNKNOWN];
  }
}
