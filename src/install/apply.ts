import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { JsonObject } from "../system/json.ts";
import type { Change, Plan } from "./plan.ts";

export interface ApplyOptions {
  /** Write every path below this folder instead of `/`. */
  under?: string;
}

/** Makes the disk hold what `plan` wants. */
export function applyPlan(plan: Plan, options: ApplyOptions = {}): void {
  for (const change of plan.changes) {
    const path = join(options.under ?? "", change.path);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, contentOf(change, existsSync(path) ? readFileSync(path, "utf8") : ""));
  }
}

function contentOf(change: Change, before: string): string | Uint8Array {
  if (change.type === "file") return change.content;
  if (change.type === "block") {
    return `${before}${before && "\n"}<!-- abp-recipes:begin -->\n${change.text}\n<!-- abp-recipes:end -->\n`;
  }
  const root: JsonObject = JSON.parse(before || "{}");
  for (const { at, how, value } of change.entries) {
    let parent = root;
    for (const key of at.slice(0, -1)) {
      parent[key] ??= {};
      parent = parent[key] as JsonObject;
    }
    const key = at.at(-1) ?? "";
    const present = parent[key];
    parent[key] = how === "set" ? value : [...(Array.isArray(present) ? present : []), value];
  }
  return `${JSON.stringify(root, null, 2)}\n`;
}
