import { isObject, type Json, stringAt } from "../system/json.ts";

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
