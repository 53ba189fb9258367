import { WARNINGS } from "../../kinds/keep-in-view/warnings.ts";
import { isOlder } from "../../system/compare-versions.ts";
import type { HookContext } from "../hook-context.ts";
import type { LivePolicy } from "./live-policy.ts";

/** The ways in which the policy or the CLI is no longer what `install` saw. */
export function driftWarnings(
  { target, keepsInView }: HookContext,
  policy: LivePolicy,
  parts: number,
  cliVersion: string | undefined,
): string[] {
  const warnings: string[] = [];
  if (policy.edited) warnings.push(WARNINGS.edited(policy.name));
  if (keepsInView && parts > target.parts) {
    warnings.push(WARNINGS.outgrown(policy.name, target.parts, parts));
  }
  if (cliVersion && isOlder(cliVersion, target.version)) {
    warnings.push(WARNINGS.olderCli(cliVersion, target.version));
  }
  return warnings;
}

/** Warnings as the person sees them. */
export function toNotice(warnings: string[]): string | undefined {
  return warnings.map((warning) => `abp-recipes: ${warning}`).join("\n") || undefined;
}
