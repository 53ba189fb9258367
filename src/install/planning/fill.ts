import type { Placeholder } from "../../platforms/placeholder.ts";
import { InputError, unknownName } from "../../system/errors.ts";
import { isObject, type Json } from "../../system/json.ts";

type Values = Record<string, Placeholder>;

const PLACEHOLDER = /\{\{(\w+)\}\}/g;
const WHOLE_STRING_PLACEHOLDER = /^\{\{(\w+)\}\}$/;

function lookUp(name: string, values: Values): Placeholder {
  const value = values[name];
  if (value !== undefined) return value;
  throw new InputError(unknownName("placeholder", name, Object.keys(values)));
}

/** Fills the placeholders of one text. What is filled in is not searched again. */
export function fillText(text: string, values: Values): string {
  return text.replace(PLACEHOLDER, (_, name: string) => [lookUp(name, values)].flat().join("\n"));
}

/** A handler that contains `{{part}}` is repeated for each part of the policy. */
function isPerPart(item: Json): boolean {
  return isObject(item) && typeof item.command === "string" && item.command.includes("{{part}}");
}

function fillItem(item: Json, values: Values, parts: number): Json[] {
  if (isPerPart(item)) {
    return Array.from({ length: parts }, (_, index) =>
      fillJson(item, { ...values, part: index + 1 }, parts),
    );
  }
  const filled = fillJson(item, values, parts);
  return typeof item === "string" && Array.isArray(filled) ? filled : [filled];
}

/** Fills the placeholders in every string of a JSON value. */
export function fillJson(json: Json, values: Values, parts: number): Json {
  if (typeof json === "string") {
    const name = json.match(WHOLE_STRING_PLACEHOLDER)?.[1];
    return name ? lookUp(name, values) : fillText(json, values);
  }
  if (Array.isArray(json)) return json.flatMap((item) => fillItem(item, values, parts));
  if (!isObject(json)) return json;
  return Object.fromEntries(
    Object.entries(json).flatMap(([key, value]) => {
      const filled = fillJson(value, values, parts);
      return filled === null && value !== null ? [] : [[key, filled]];
    }),
  );
}
