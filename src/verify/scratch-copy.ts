import { dirname, join, relative } from "node:path";
import { listManagedSettings } from "../harness/local/managed-settings.ts";
import type { ScratchRoots } from "../harness/local/play-locally.ts";
import { failingCheck } from "../kinds/exam/attempt.ts";
import type { LockedEntry } from "../model/lock-schema.ts";
import type { ConfigAdapter } from "../platforms/config-adapter.ts";
import type { Platform } from "../platforms/platform.ts";
import { writeAtomically } from "../system/atomic-write.ts";
import { readIfThere } from "../system/disk.ts";
import { isObject, type Json } from "../system/json.ts";
import { tryReadJson } from "../system/json-file.ts";
import { isWithin } from "../system/paths.ts";
import { disableOtherHooks, type Ours } from "./disable-other-hooks.ts";
import type { Installed } from "./installed.ts";
import { ruleToken } from "./policy-trial.ts";

function handlersIn(value: Json): string[] {
  if (Array.isArray(value)) return value.flatMap(handlersIn);
  if (!isObject(value)) return [];
  const own = [value.command, value.prompt].filter((text) => typeof text === "string");
  return [...own, ...Object.values(value).flatMap(handlersIn)];
}

function oursIn(entries: LockedEntry[], { ruleKeys }: ConfigAdapter): Ours {
  return {
    handlers: new Set(entries.flatMap(({ value }) => handlersIn(value))),
    keys: new Set([...ruleKeys, ...entries.flatMap(({ at }) => at.slice(0, 1))]),
  };
}

/** Where the policy goes in the scratch copy. */
export function scratchPolicyFile({ scope, site, loaded }: Installed, roots: ScratchRoots): string {
  return join(roots.project, scope === "project" ? relative(site.project, loaded.file) : "ABP.md");
}

/** `rules.json` with every `run` a stub that fails, and a user install's policy the scratch one. */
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

/** Copies the install, and every settings file that could switch it off, with nothing else able to run. */
export function copyInstall(installed: Installed, platform: Platform, roots: ScratchRoots): void {
  const { scope, site, root, installFolder, lock } = installed;
  const managed = platform.config.managedFolders[site.os];
  const real: ScratchRoots = { project: site.project, user: site.home, managed: managed ?? "" };
  const copy = (
    within: keyof ScratchRoots,
    path: string,
    edit?: (text: string) => string | undefined,
  ): void => {
    const target = join(roots[within], path);
    const bytes = isWithin(roots[within], target) && readIfThere(join(real[within], path));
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
    const ours = oursIn(entries, platform.config);
    for (const path of settings[within])
      copy(within, path, (text) => disableOtherHooks(text, ours));
  }
}
