import { dirname, join, relative } from "node:path";
import { readIfThere, writeAtomically } from "../install/disk.ts";
import type { Platform } from "../platforms/platform.ts";
import { managedSettingsOf } from "../rehearsal/managed-settings.ts";
import type { Roots } from "../rehearsal/rehearse.ts";
import { isWithin } from "../shell/paths.ts";
import { isObject, type Json } from "../system/json.ts";
import { defuse, type Ours } from "./defuse.ts";
import { type Installed, jsonIn } from "./installed.ts";
import { failingCheck } from "./probes/files.ts";
import { tokenOf } from "./probes/for-policy.ts";

const NOBODY: Ours = { handlers: new Set(), keys: new Set() };

function handlersIn(value: Json): string[] {
  if (Array.isArray(value)) return value.flatMap(handlersIn);
  if (!isObject(value)) return [];
  const own = [value.command, value.prompt].filter((text) => typeof text === "string");
  return [...own, ...Object.values(value).flatMap(handlersIn)];
}

function oursIn({ lock }: Installed): Ours {
  const entries = lock.settings.flatMap((file) => file.entries);
  return {
    handlers: new Set(entries.flatMap(({ value }) => handlersIn(value))),
    keys: new Set(entries.flatMap(({ at }) => at.slice(0, 1))),
  };
}

/** Where the policy goes in the scratch copy. */
export function scratchPolicyOf({ scope, site, loaded }: Installed, roots: Roots): string {
  return join(roots.project, scope === "project" ? relative(site.project, loaded.file) : "ABP.md");
}

/** `rules.json` with every `run` a stub that fails, and a user install's policy the scratch one. */
function withStubs(compiled: unknown, installed: Installed, roots: Roots): string | undefined {
  if (!isObject(compiled) || !isObject(compiled.policy)) return undefined;
  const { rules } = compiled.policy;
  for (const rule of Array.isArray(rules) ? rules.filter(isObject) : []) {
    if (isObject(rule.params) && rule.params.run) {
      rule.params.run = [failingCheck(tokenOf({ id: String(rule.id) }))];
    }
  }
  if (installed.scope === "user") compiled.policyFile = scratchPolicyOf(installed, roots);
  return JSON.stringify(compiled);
}

/** Copies the install, and every settings file that could switch it off, with nothing else able to run. */
export function copyInstall(installed: Installed, platform: Platform, roots: Roots): void {
  const { scope, site, root, installFolder, lock } = installed;
  const managed = platform.managedFolders[site.os];
  const real: Roots = { project: site.project, user: site.home, managed: managed ?? "" };
  const copy = (
    within: keyof Roots,
    path: string,
    edit?: (text: string) => string | undefined,
  ): void => {
    const target = join(roots[within], path);
    const bytes = isWithin(roots[within], target) && readIfThere(join(real[within], path));
    if (!bytes) return;
    const edited = edit?.(bytes.toString());
    writeAtomically(target, edited === undefined ? bytes : Buffer.from(edited), false);
  };

  const folder = relative(root, installFolder);
  for (const { path } of [...lock.files, ...lock.blocks, { path: join(folder, "lock.json") }]) {
    const isRules = path.endsWith("/rules.json") && dirname(path) === folder;
    copy(scope, path, () =>
      isRules ? withStubs(jsonIn(join(root, path)), installed, roots) : undefined,
    );
  }

  const guarded = platform.guardedPaths.filter((path) => path.endsWith(".json"));
  const settings: Record<keyof Roots, string[]> = {
    project: guarded.filter((path) => !/^[~/]/.test(path)),
    user: guarded.filter((path) => path.startsWith("~/")).map((path) => path.slice(2)),
    managed: managedSettingsOf(managed),
  };
  for (const within of ["project", "user", "managed"] as const) {
    const ours = within === scope ? oursIn(installed) : NOBODY;
    for (const path of settings[within]) copy(within, path, (text) => defuse(text, ours));
  }
}
