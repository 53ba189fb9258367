// The mod bundles this file, so it imports nothing from Node.
import type { Action, ToolCall, ToolClass } from "../model/tool-call.ts";
import { isObject, type Json, stringAt } from "../system/json.ts";

/** A tool's class, and the function that reads its input. That throws for an unexpected input. */
export type ToolReader = [ToolClass, (input: unknown) => Action[]];

/** The string at the first of `keys` that has one. */
export function optionalText(input: unknown, ...keys: string[]): string | undefined {
  return keys.map((key) => stringAt(input, key)).find((value) => value !== undefined);
}

/** The string at the first of `keys` that has one. Throws if none has. */
export function requiredText(input: unknown, ...keys: string[]): string {
  const value = optionalText(input, ...keys);
  if (value === undefined) throw new Error(`has no ${keys[0]}`);
  return value;
}

/** The list at `key`. Throws if there is none. */
export function requiredList(input: unknown, key: string): Json[] {
  const value = isObject(input) ? input[key] : undefined;
  if (!Array.isArray(value)) throw new Error(`has no ${key}`);
  return value;
}

/** The strings at `key`, which may hold one string, a list or nothing. */
export function textList(input: unknown, key: string): string[] {
  return [isObject(input) ? input[key] : undefined]
    .flat()
    .filter((item) => typeof item === "string");
}

/** Reads a call with its tool's reader. A tool that has none has no known effect. */
export function readToolCall(call: Omit<ToolCall, "actions">, reader?: ToolReader): ToolCall {
  if (!reader) return { ...call, actions: [] };
  const [toolClass, read] = reader;
  try {
    return { ...call, actions: read(call.input) };
  } catch (error) {
    const why = `the ${call.tool} call ${error instanceof Error ? error.message : error}`;
    return { ...call, actions: [], unreadable: { toolClass, why } };
  }
}
