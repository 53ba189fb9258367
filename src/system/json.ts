import { tryOrUndefined } from "./try-or-undefined.ts";

export type Json = null | boolean | number | string | Json[] | JsonObject;
export interface JsonObject {
  [key: string]: Json;
}

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The string at `key`, if `value` is an object that has one there. */
export function stringAt(value: unknown, key: string): string | undefined {
  const found = isObject(value) ? value[key] : undefined;
  return typeof found === "string" ? found : undefined;
}

/** The value in a JSON text, or undefined for a text that is not JSON. */
export function tryParseJson(text: string): Json | undefined {
  return tryOrUndefined(() => JSON.parse(text));
}

/** The value that `keys` lead to through nested objects. */
export function valueAt(value: Json | undefined, keys: string[]): Json | undefined {
  return keys.reduce((inner, key) => (isObject(inner) ? inner[key] : undefined), value);
}

/** Every string in a value, at any depth. */
export function listStrings(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value ? Object.values(value).flatMap(listStrings) : [];
}
