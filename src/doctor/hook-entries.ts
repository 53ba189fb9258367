import type { Node } from "jsonc-parser";
import { isObject, type JsonObject } from "../system/json.ts";
import { nodeAt, nodeValue } from "../system/json-text.ts";
import type { Location } from "./finding.ts";
import { effectiveProperties, locateNode, type SettingsFile } from "./settings-file.ts";

/** One well-formed handler in `hooks.EVENT[].hooks[]`, the nesting that the CLIs share. */
export interface HookEntry extends Location {
  scope: SettingsFile["scope"];
  event: string;
  matcher: string;
  matcherAt: Location;
  /** The index of its group in the event, and its own in the group. */
  position: [number, number];
  handler: JsonObject;
}

export interface ShapeFault extends Location {
  kind: "object-matcher" | "loose-handler" | "malformed";
  event: string;
  detail: string;
}

/** Maps each of a platform's handler types to its required key. */
export type HandlerTypes = Record<string, string>;

function findHandlerFlaw(handler: JsonObject, types: HandlerTypes): string | undefined {
  const { type, timeout } = handler;
  if (typeof type !== "string") return 'a handler has no "type"';
  if (timeout !== undefined && !(typeof timeout === "number" && timeout > 0)) {
    return '"timeout" is not a number above 0';
  }
  // An unknown type may come from a newer release, so it is a fault only if it has a "command".
  const needed = Object.hasOwn(types, type) ? types[type] : undefined;
  if (!needed) return "command" in handler ? `"${type}" is no type of handler` : undefined;
  return typeof handler[needed] === "string" ? undefined : `a handler has no "${needed}" text`;
}

/** The well-formed hooks in a file, and a fault for each malformed entry. */
export function hooksIn(
  settings: SettingsFile,
  types: HandlerTypes,
): { entries: HookEntry[]; faults: ShapeFault[] } {
  const entries: HookEntry[] = [];
  const faults: ShapeFault[] = [];
  const fault = (
    node: Node,
    event: string,
    detail: string,
    kind: ShapeFault["kind"] = "malformed",
  ): void => {
    faults.push({ ...locateNode(settings, node), kind, event, detail });
  };

  function readGroup(event: string, group: Node, groupIndex: number): void {
    const matcher = nodeAt(group, ["matcher"]);
    const handlers = nodeAt(group, ["hooks"]);
    if (!handlers && ["type", "command"].some((key) => nodeAt(group, [key]))) {
      fault(group, event, "", "loose-handler");
    } else if (handlers?.type !== "array") {
      fault(group, event, 'a group has no "hooks" list');
    } else if (matcher && matcher.type !== "string") {
      fault(matcher, event, matcher.type, "object-matcher");
    } else {
      const matcherAt = locateNode(settings, matcher ?? group);
      const shared = { scope: settings.scope, event, matcher: matcher?.value ?? "", matcherAt };
      for (const [index, node] of (handlers.children ?? []).entries()) {
        const handler = nodeValue(node);
        const flaw = isObject(handler)
          ? findHandlerFlaw(handler, types)
          : "a handler is not an object";
        const location = locateNode(settings, nodeAt(node, ["command"]) ?? node);
        if (flaw) fault(node, event, flaw);
        else if (isObject(handler))
          entries.push({ ...location, ...shared, position: [groupIndex, index], handler });
      }
    }
  }

  const hooks = nodeAt(settings.root, ["hooks"]);
  if (hooks && hooks.type !== "object") fault(hooks, "", '"hooks" is not an object of events');
  for (const [event, groups] of effectiveProperties(hooks)) {
    if (groups.type !== "array") fault(groups, event, `"${event}" is not a list of groups`);
    else
      for (const [index, group] of (groups.children ?? []).entries())
        readGroup(event, group, index);
  }
  return { entries, faults };
}

/** Whether `install` wrote this hook. A managed gate has its line among its `args`. */
export function isOurs({ handler: { command, args } }: HookEntry): boolean {
  return namesLauncher([command, args].flat().join(" "));
}

export function namesLauncher(text: string): boolean {
  return /abp(\/user)?\/hook\.sh\\?"/.test(text);
}

/** The entries that repeat an earlier one in their file. */
export function findDuplicateHooks(entries: HookEntry[]): HookEntry[] {
  const keys = entries.map(({ file, event, matcher, handler }) =>
    JSON.stringify([file, event, matcher, Object.entries(handler).sort()]),
  );
  return entries.filter((_, index) => keys.indexOf(keys[index] ?? "") < index);
}
