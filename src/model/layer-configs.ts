import { isObject, type Json, type JsonObject } from "../system/json.ts";
import type { Config } from "./recipe-schema.ts";

function layerJson(under: Json | undefined, over: Json): Json {
  if (Array.isArray(under) && Array.isArray(over)) {
    const present = new Set(under.map((item) => JSON.stringify(item)));
    return [...under, ...over.filter((item) => !present.has(JSON.stringify(item)))];
  }
  return isObject(under) && isObject(over) ? layerObject(under, over) : over;
}

function layerObject(under: JsonObject, over: JsonObject): JsonObject {
  const layered = { ...under };
  for (const [key, value] of Object.entries(over)) layered[key] = layerJson(under[key], value);
  return layered;
}

/** Several configs as one: objects are merged, lists joined without repeats, later values win. */
export function layerConfigs(configs: Config[]): Config {
  const layered: Config = {};
  for (const { settings, instructions, files, runtime } of configs) {
    if (settings) layered.settings = layerObject(layered.settings ?? {}, settings);
    if (files) layered.files = { ...layered.files, ...files };
    if (runtime) layered.runtime = { ...layered.runtime, ...runtime };
    if (instructions && !layered.instructions?.includes(instructions)) {
      layered.instructions = [layered.instructions, instructions].filter(Boolean).join("\n");
    }
  }
  return layered;
}
