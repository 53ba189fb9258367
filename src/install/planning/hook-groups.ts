import { JOBS, type Job } from "../../model/hook-exchange.ts";
import type { Config } from "../../model/recipe-schema.ts";
import { isObject, type Json, type JsonObject } from "../../system/json.ts";

/** The runtime jobs that an unfilled config invokes. */
export function jobsIn(config: Config): Job[] {
  const text = JSON.stringify(config.settings ?? {});
  return JOBS.filter((job) => text.includes(`{{hook}} ${job}`));
}

/** Whether an unfilled config installs the mod. */
export function installsMod(config: Config): boolean {
  return Object.values(config.files ?? {}).includes("{{modGate}}");
}

/** The hook events that a config names. */
export function eventsIn(config: Config): string[] {
  const hooks = config.settings?.hooks;
  return isObject(hooks) ? Object.keys(hooks) : [];
}

function objectsIn(list: Json | undefined): JsonObject[] {
  return Array.isArray(list) ? list.filter(isObject) : [];
}

function commandsKey(group: JsonObject): string | undefined {
  const commands = objectsIn(group.hooks).map((handler) => handler.command);
  return commands.every((command) => typeof command === "string") ? commands.join("\n") : undefined;
}

function joinGroups(a: JsonObject, b: JsonObject): JsonObject {
  const others = objectsIn(b.hooks);
  const hooks = objectsIn(a.hooks).map((handler, index) => ({ ...handler, ...others[index] }));
  // A group with no matcher matches everything, and so does its union with any other.
  if (typeof a.matcher !== "string" || typeof b.matcher !== "string") return { hooks };
  const matcher = [...new Set([...a.matcher.split("|"), ...b.matcher.split("|")])].join("|");
  return { matcher, hooks };
}

function mergeGroups(groups: JsonObject[]): JsonObject[] {
  const merged = new Map<string | JsonObject, JsonObject>();
  for (const group of groups) {
    const key = commandsKey(group) ?? group;
    const earlier = merged.get(key);
    merged.set(key, earlier ? joinGroups(earlier, group) : group);
  }
  return [...merged.values()];
}

/** Joins the groups of an event that run the same commands, so that each event starts Node once. */
export function withMergedHooks(config: Config): Config {
  const hooks = config.settings?.hooks;
  if (!isObject(hooks)) return config;
  const events = Object.entries(hooks).map(([event, groups]) => [
    event,
    mergeGroups(objectsIn(groups)),
  ]);
  return { ...config, settings: { ...config.settings, hooks: Object.fromEntries(events) } };
}

/** A config with each of its hook handlers changed. */
export function mapHandlers(config: Config, change: (handler: JsonObject) => JsonObject): Config {
  const hooks = config.settings?.hooks;
  if (!isObject(hooks)) return config;
  const events = Object.entries(hooks).map(([event, groups]) => [
    event,
    objectsIn(groups).map((group) => ({ ...group, hooks: objectsIn(group.hooks).map(change) })),
  ]);
  return { ...config, settings: { ...config.settings, hooks: Object.fromEntries(events) } };
}
