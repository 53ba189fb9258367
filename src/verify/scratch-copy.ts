import { dirname, join, normalize, relative } from "pathe";
import type { CheckedCli } from "../doctor/diagnosis.ts";
import { foldersUpTo, userSettingsFolder } from "../doctor/folders.ts";
import { listManagedSettings } from "../harness/local/managed-settings.ts";
import type { ScratchRoots } from "../harness/local/play-locally.ts";
import { failingCheck } from "../kinds/exam/attempt.ts";
import type { LockedEntry } from "../model/lock-schema.ts";
import type { Scope } from "../model/vocabulary.ts";
import type { Platform } from "../platforms/platform.ts";
import { writeAtomically } from "../system/atomic-write.ts";
import { readIfExists } from "../system/disk.ts";
import { isObject, type Json } from "../system/json.ts";
import { tryReadJson } from "../system/json-file.ts";
import { isWithin } from "../system/paths.ts";
import type { CliSetup } from "./cli-setup.ts";
import { disableOtherHooks, type OurEntries } from "./disable-other-hooks.ts";
import type { Installed } from "./installed.ts";
import { ruleToken } from "./policy-trial.ts";
import { isKept } from "./scratch-variables.ts";

function listHandlers(value: Json): string[] {
  if (Array.isArray(value)) return value.flatMap(listHandlers);
  if (!isObject(value)) return [];
  const own = [value.command, value.prompt].filter((text) => typeof text === "string");
  return [
    ...own,
    ...(value.args ? [JSON.stringify(value.args)] : []),
    ...Object.values(value).flatMap(listHandlers),
  ];
}

function toOurEntries(entries: LockedEntry[], platform: Platform, setup: CliSetup): OurEntries {
  return {
    handlers: new Set(entries.flatMap(({ value }) => listHandlers(value))),
    keys: new Set([
      ...platform.config.ruleKeys,
      ...setup.switchKeys,
      ...entries.flatMap(({ at }) => at.slice(0, 1)),
    ]),
    keepsVariable: (name, value) => isKept(platform, setup, name, value),
  };
}

/** The real file behind a file of the scratch copy, if there is one. */
function findRealFile(
  { platform, machine }: CheckedCli,
  { sources = {} }: CliSetup,
  within: Scope,
  path: string,
): string | undefined {
  if (within === "project")
    return Object.hasOwn(sources, path) ? sources[path] : join(machine.project, path);
  if (within === "managed") return join(platform.config.managedFolders[machine.os] ?? "", path);
  const usual = platform.config.layouts.user?.folder ?? "";
  return isWithin(usual, path)
    ? join(userSettingsFolder(platform, machine), relative(usual, path))
    : join(machine.home, path);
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
export function copyInstall(
  installed: Installed,
  cli: CheckedCli,
  setup: CliSetup,
  roots: ScratchRoots,
): void {
  const { scope, root, installFolder, lock } = installed;
  const { platform, machine } = cli;
  const copy = (
    within: keyof ScratchRoots,
    path: string,
    edit?: (text: string) => string | undefined,
  ): void => {
    const target = join(roots[within], path);
    const real = findRealFile(cli, setup, within, path);
    const bytes = real && isWithin(normalize(roots[within]), target) && readIfExists(real);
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

  // A setting such as `claudeMdExcludes` names files by their absolute path.
  const withScratchPaths = (text: string): string =>
    text.replaceAll(`"${normalize(machine.project)}/`, () => `"${normalize(roots.project)}/`);
  const guarded = platform.config.guardedPaths.filter((path) => path.endsWith(".json"));
  const settings: Record<keyof ScratchRoots, string[]> = {
    project: foldersUpTo(machine.cwd, machine.project).flatMap((folder) =>
      guarded
        .filter((path) => !/^[~/]/.test(path))
        .map((path) => relative(machine.project, join(folder, path))),
    ),
    user: guarded.filter((path) => path.startsWith("~/")).map((path) => path.slice(2)),
    managed: listManagedSettings(platform, platform.config.managedFolders[machine.os]),
  };
  for (const within of ["project", "user", "managed"] as const) {
    const entries = within === scope ? lock.settings.flatMap((file) => file.entries) : [];
    const ours = toOurEntries(entries, platform, setup);
    for (const path of settings[within])
      copy(within, path, (text) => withScratchPaths(disableOtherHooks(text, ours)));
  }
}
