import { isDeepStrictEqual } from "node:util";
import type { Node } from "jsonc-parser";
import type { JsonEntry } from "../../model/lock-schema.ts";
import { isObject, type Json } from "../../system/json.ts";
import { nodeAt, nodeValue } from "../../system/json-text.ts";

export function isSameEntry(a: JsonEntry, b: JsonEntry): boolean {
  return isDeepStrictEqual([a.at, a.how, a.value], [b.at, b.how, b.value]);
}

/** The node that holds an entry, if the file has it. */
export function findEntry(root: Node, { at, how, value }: JsonEntry): Node | undefined {
  const node = nodeAt(root, at);
  if (how === "set") return node && isDeepStrictEqual(nodeValue(node), value) ? node : undefined;
  return arrayItems(node).findLast((item) => matchesIgnoringAddedHooks(nodeValue(item), value));
}

/**
 * Deep equality, except that our group may also contain other hooks, which a CLI's menu can add.
 */
function matchesIgnoringAddedHooks(found: Json, wanted: Json): boolean {
  if (!isObject(found) || !isObject(wanted)) return isDeepStrictEqual(found, wanted);
  const [present, ours] = [found.hooks, wanted.hooks];
  if (!Array.isArray(present) || !Array.isArray(ours)) return isDeepStrictEqual(found, wanted);
  return (
    isDeepStrictEqual({ ...found, hooks: [] }, { ...wanted, hooks: [] }) &&
    ours.every((hook) => includes(present, hook))
  );
}

/** The nodes to delete for an entry, last first: its whole node, or our hooks in a shared group. */
export function nodesToRemove(node: Node, { value }: JsonEntry): Node[] {
  const ours = isObject(value) && Array.isArray(value.hooks) ? value.hooks : [];
  return isDeepStrictEqual(nodeValue(node), value)
    ? [node]
    : ourNodesInGroup(node, (hook) => includes(ours, hook));
}

/**
 * Hooks that start our launcher but are not in `wanted`: an edited copy, or one whose lock file is
 * missing. `at` is the key path of the hook's event.
 */
export function findStrayHooks(
  root: Node,
  launcher: string,
  wanted: JsonEntry[],
): { at: string[]; node: Node }[] {
  const kept = wanted.map((entry) => findEntry(root, entry));
  const hooks = nodeAt(root, ["hooks"]);
  const events = hooks?.type === "object" ? Object.keys(nodeValue(hooks) ?? {}) : [];
  return events.flatMap((event) =>
    arrayItems(nodeAt(hooks, [event]))
      .filter((group) => !kept.includes(group))
      .flatMap((group) => ourNodesInGroup(group, (hook) => startsLauncher(hook, launcher)))
      .map((node) => ({ at: ["hooks", event], node })),
  );
}

export function startsLauncher(value: Json, launcher: string): boolean {
  return JSON.stringify(value).includes(`/${launcher}`);
}

function ourNodesInGroup(group: Node, isOurs: (hook: Json) => boolean): Node[] {
  const hooks = arrayItems(nodeAt(group, ["hooks"]));
  const ours = hooks.filter((hook) => isOurs(nodeValue(hook)));
  return ours.length && ours.length === hooks.length ? [group] : ours.reverse();
}

function arrayItems(node: Node | undefined): Node[] {
  return node?.type === "array" ? (node.children ?? []) : [];
}

function includes(list: Json[], value: Json): boolean {
  return list.some((each) => isDeepStrictEqual(each, value));
}
