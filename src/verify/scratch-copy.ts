import { dirname, join, relative } from "node:path";
import { listManagedSettings } from "../harness/local/managed-settings.ts";
import type { ScratchRoots } from "../harness/local/play-locally.ts";
import { failingCheck } from "../kinds/exam/attempt.ts";
import type { LockedEntry } from "../model/lock-schema.ts";
import type { ConfigAdapter } from "../platforms/config-adapter.ts";
import type { Platform } from "../platforms/platform.ts";
import { writeAtomically } from "../system/atomic-write.ts";
import { readIfExists } from "../system/disk.ts";
import { isObject, type Json } from "../system/json.ts";
import { tryReadJson } from "../system/json-file.ts";
import { isWithin } from "../system/paths.ts";
import { disableOtherHooks, type OurEntries } from "./disable-other-hooks.ts";
import type { Installed } from "./installed.ts";
import { ruleToken } from "./policy-trial.ts";

function listHandlers(value: Json): string[] {
  if (Array.isArray(value)) return value.flatMap(listHandlers);
  if (!isObject(value)) return [];
  const own = [value.command, value.prompt].filter((text) => typeof text === "string");
  return [...own, ...Object.values(value).flatMap(listHandlers)];
}

function toOurEntries(entries: LockedEntry[], { ruleKeys }: ConfigAdapter): OurEntries {
  return {
    handlers: new Set(entries.flatMap(({ value }) => listHandlers(value))),
    keys: new Set([...ruleKeys, ...entries.flatMap(({ at }) => at.slice(0, 1))]),
  };
}

/** Where the policy goes in the scratch copy. */
export function scratchPolicyFile(
  { scope, locations, loaded }: Installed,
  roots: ScratchRoots,
): string {
  return join(
    roots.project,
    scope === "project" ? relative(locations.project, loaded.file) : "ABP.md",
  );
}

/**
 * Rewrites `rules.json`: each `run` becomes a failing stub, and a user install points to the
 * scratch policy.
 */
function withStubs(
  compiled: unknown,
  installed: Installed,
  roots: ScratchRoots,
): string | undefined {
  if (!isObject(compiled) || !isObject(compiled.policy)) return undefined;
  const { rules } = compiled.policy;
  for (const rule of Array.isArray(rules) ? rules.filter(isObject) : []) {
    if (isObject(rule.params) && rule.params.run) {
      rule.params.run = [failingCheck(ruleToken({ id: String(rule.id) }))];
    }
  }
  if (installed.scope === "user") compiled.policyFile = scratchPolicyFile(installed, roots);
  return JSON.stringify(compiled);
}

/**
 * Copies the install and every settings file that could disable it, with all other hooks disabled.
 */
export function copyInstall(installed: Installed, platform: Platform, roots: ScratchRoots): void {
  const { scope, locations, root, installFolder, lock } = installed;
  const managed = platform.config.managedFolders[locations.os];
  const real: ScratchRoots = {
    project: locations.project,
    user: locations.home,
    managed: managed ?? "",
  };
  const copy = (
    within: keyof ScratchRoots,
    path: string,
    edit?: (text: string) => string | undefined,
  ): void => {
    const target = join(roots[within], path);
    const bytes = isWithin(roots[within], target) && readIfExists(join(real[within], path));
    if (!bytes) return;
    const edited = edit?.(bytes.toString());
    writeAtomically(target, edited ?? bytes);
  };

  const folder = relative(root, installFolder);
  for (const { path } of [...lock.files, ...lock.blocks, { path: join(folder, "lock.json") }]) {
    const isRules = path.endsWith("/rules.json") && dirname(path) === folder;
    copy(scope, path, () =>
      isRules ? withStubs(tryReadJson(join(root, path)), installed, roots) : undefined,
    );
  }

  const guarded = platform.config.guardedPaths.filter((path) => path.endsWith(".json"));
  const settings: Record<keyof ScratchRoots, string[]> = {
    project: guarded.filter((path) => !/^[~/]/.test(path)),
    user: guarded.filter((path) => path.startsWith("~/")).map((path) => path.slice(2)),
    managed: listManagedSettings(platform, managed),
  };
  for (const within of ["project", "user", "managed"] as const) {
    const entries = within === scope ? lock.settings.flatMap((file) => file.entries) : [];
    const ours = toOurEntries(entries, platform.config);
    for (const path of settings[within])
      copy(within, path, (text) => disableOtherHooks(text, ours));
  }
}
