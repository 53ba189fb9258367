import type { World } from "../../kinds/gate/world.ts";
import type { JsonObject } from "../../system/json.ts";
import { readSessionState, writeSessionState } from "../gates/session-state.ts";
import type { HookContext } from "../hook-context.ts";
import type { Change } from "./compare.ts";
import { type FileVersion, isAbsent, isSameVersion, LINK_MODE } from "./file-version.ts";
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
  { rule, text, allowsNewFiles }: Guard,
  { path, from, to, isIgnored, isOnlyInCommit, wasUntracked }: Change,
  root: string,
  world: World,
): Promise<boolean | undefined> {
  if (isSameVersion(from, to) || (wasUntracked && allowsNewFiles?.(rule))) return false;
  if (!text) return true;
  if (isIgnored || to.mode === LINK_MODE) return false;
  const readCopy = ({ blob }: FileVersion): string | undefined => blob && readBlob(root, blob);
  const after = isAbsent(to) ? "" : isOnlyInCommit ? readCopy(to) : await world.read(path);
  if (after === undefined) return undefined;
  if (after.includes("\0")) return false;
  let lacksCopy = false;
  const before = (): string => {
    const copy = isAbsent(from) ? "" : readCopy(from);
    lacksCopy ||= copy === undefined;
    return copy ?? "";
  };
  const pattern = text.findBrokenPattern(rule, { before, after }, world);
  return lacksCopy ? undefined : Boolean(pattern);
}
