import { isDeepStrictEqual } from "node:util";
import { nodeAt, nodeValue } from "../../system/json-text.ts";
import { type Finding, finding } from "../finding.ts";
import { findDuplicateHooks, type HookEntry } from "../hook-entries.ts";
import {
  isEmptyNode,
  locateNode,
  type SettingsFile,
  shadowedProperties,
} from "../settings-file.ts";

/** Reports hook and permission keys that a later key of the same name replaces. */
export function duplicateKeyFindings(settings: SettingsFile): Finding[] {
  const { root } = settings;
  const shadowed = [
    ...shadowedProperties(root).filter(([key]) => key === "hooks" || key === "permissions"),
    ...shadowedProperties(nodeAt(root, ["hooks"])),
    ...shadowedProperties(nodeAt(root, ["permissions"])),
  ];
  return shadowed.map(([key, node]) => {
    const message = `A later "${key}" in the same object replaces this one.`;
    const winner = nodeAt(node.parent?.parent, [key]);
    const isRepeated = winner && isDeepStrictEqual(nodeValue(winner), nodeValue(node));
    const losesNothing = isRepeated || isEmptyNode(node) || key === "allow";
    return finding(
      "duplicate-key",
      losesNothing ? "warning" : "error",
      locateNode(settings, node),
      message,
      "Merge the two.",
    );
  });
}

export function duplicateHookFindings(entries: HookEntry[]): Finding[] {
  return findDuplicateHooks(entries).map((entry) => {
    const message = `This ${entry.event} hook repeats an earlier one with the same matcher.`;
    return finding("duplicate-hook", "warning", entry, message, "Remove one of them.");
  });
}
