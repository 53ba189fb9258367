import type { World } from "../../kinds/gate/world.ts";
import type { JsonObject } from "../../system/json.ts";
import { readSessionState, writeSessionState } from "../gates/session-state.ts";
import type { HookContext } from "../hook-context.ts";
import type { Change } from "./compare.ts";
import { isAbsent, isSameVersion, LINK_MODE } from "./file-version.ts";
import { readBlob } from "./git-objects.ts";
import type { Guard } from "./guards.ts";

/** A change that was reported to the agent. */
export interface Breach extends Change {
  rule: string;
  root: string;
  /** The person has been told of it. */
  isTold?: boolean;
}

export function readBreaches(context: HookContext): Breach[] {
  const { breaches } = readSessionState(context, "breaches");
  return Array.isArray(breaches) ? (breaches as unknown as Breach[]) : [];
}

export function writeBreaches(context: HookContext, breaches: Breach[]): void {
  writeSessionState(context, "breaches", { breaches } as unknown as JsonObject);
}

/** Whether a change breaks a guard's rule. Undefined if that turns on a text of which there is no copy. */
export async function breaksRule(
  { rule, findAddedPattern }: Guard,
  { path, from, to, isIgnored, isOnlyInCommit }: Change,
  root: string,
  world: World,
): Promise<boolean | undefined> {
  if (isSameVersion(from, to)) return false;
  if (!findAddedPattern) return true;
  if (isIgnored || isAbsent(to) || to.mode === LINK_MODE) return false;
  const after = isOnlyInCommit ? to.blob && readBlob(root, to.blob) : await world.read(path);
  if (after === undefined) return undefined;
  if (after.includes("\0") || !findAddedPattern(rule, () => "", after, world)) return false;
  const before = isAbsent(from) ? "" : from.blob && readBlob(root, from.blob);
  return before === undefined
    ? undefined
    : Boolean(findAddedPattern(rule, () => before, after, world));
}
