// The gate loads this for every call, so it stays small.
import { existsSync } from "node:fs";
import { ruleRole } from "../../kinds/kinds.ts";
import type { Rule } from "../../model/policy.ts";
import { ADAPTERS } from "../../platforms/adapters.ts";
import { readRegularFile } from "../../system/regular-files.ts";
import { tryOrUndefined } from "../../system/try-or-undefined.ts";
import { fileSize, writeGateFile } from "../gates/gate-files.ts";
import { readSessionState } from "../gates/session-state.ts";
import { sessionFile } from "../gates/state-paths.ts";
import type { HookContext } from "../hook-context.ts";

/** A larger file is data rather than credentials, and is not read for values. */
export const MAX_SECRET_BYTES = 1 << 20;

/** The session state that lists the files without which masking does not start. */
export const MASKING_STATE = "masking";

/** One of this install's masking files for the session. */
export function maskingFile({ input, compiled }: HookContext, name: string): string {
  return sessionFile(input.session, `${compiled.scope}.mask-${name}`);
}

/** Whether masking has something to do for this rule. */
export function needsMasking(rule: Rule): boolean {
  const role = ruleRole(rule);
  return rule.mode !== "observe" && role.acts === "before-call" && role.deniesAccess === "read";
}

/** Whether the output of the call that the gate is judging will be masked. */
export function isMaskingActive(context: HookContext): boolean {
  const { target, rules, input, platform } = context;
  const served = target.serves.mask;
  if (!served || !rules.filter(needsMasking).every(({ id }) => served.includes(id))) return false;
  if (!ADAPTERS[platform].wire.maskedTools?.includes(input.call?.tool ?? "")) return false;
  const { needs } = readSessionState(context, MASKING_STATE);
  return (
    Array.isArray(needs) &&
    needs.every((path) => fileSize(String(path)) > 0) &&
    !existsSync(maskingFile(context, "failed"))
  );
}

/** The covered files that the gate has seen calls use in this session. */
export function readNotedFiles(context: HookContext): string[] {
  const text = tryOrUndefined(() => readRegularFile(maskingFile(context, "files")).toString());
  return text?.split("\0").filter(Boolean) ?? [];
}

/** Has a file's values masked for the rest of the session. Returns false if they cannot be. */
export function noteFile(context: HookContext, path: string): boolean {
  if (fileSize(path) > MAX_SECRET_BYTES) return false;
  return (
    readNotedFiles(context).includes(path) ||
    writeGateFile(maskingFile(context, "files"), `${path}\0`, "append")
  );
}
