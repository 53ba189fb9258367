import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import { findWorkspacePackages } from "../install/workspace-packages.ts";
import { runGit } from "../system/git.ts";
import type { CheckedCli } from "./diagnosis.ts";
import { type Finding, finding } from "./finding.ts";
import { readSmallText } from "./folders.ts";
import { type HookEntry, isOurs, namesLauncher } from "./hook-entries.ts";

const hookIdentity = ({ event, handler }: HookEntry): string =>
  JSON.stringify([event, handler.command, handler.args]);

/** Reports the project's hooks that the CLI does not load in the subfolder where it would start. */
export function droppedHookFinding(
  { machine, platform }: CheckedCli,
  entries: HookEntry[],
  isLoaded: (entry: HookEntry) => boolean,
): Finding<"launch-folder"> | undefined {
  const loaded = new Set(entries.filter(isLoaded).map(hookIdentity));
  const dropped = entries.filter(
    (entry) => entry.scope === "project" && !loaded.has(hookIdentity(entry)),
  );
  const ours = dropped.find(isOurs);
  const start = `Started here, in ${relative(machine.project, machine.cwd)}, ${platform.name} does not load`;
  if (ours) {
    const message = `${start} the hooks that keep your rules.`;
    const fix = 'Run "abp-recipes install". If this stays, start the CLI at the project\'s root.';
    return finding("launch-folder", "error", ours, message, fix);
  }
  const fix = "Start it at the project's root, or keep the hooks in user or managed settings.";
  return (
    dropped[0] &&
    finding("launch-folder", "warning", dropped[0], `${start} the project's hooks.`, fix)
  );
}

/** Reports the folders in which a teammate would start the CLI without our hooks. */
export function uncoveredFolderFindings(
  { machine: { project }, platform: { config, name } }: CheckedCli,
  entries: HookEntry[],
): Finding[] {
  const settings = config.layouts.project?.settings ?? "";
  const ours = entries.find((entry) => entry.file === join(project, settings) && isOurs(entry));
  if (!ours) return [];

  const found = findWorkspacePackages(project)
    .filter((folder) => !namesLauncher(readSmallText(join(project, folder, settings))))
    .map((folder) => {
      const message = `The workspace package ${folder} has none of our hooks, so in a fresh clone ${name} starts there without your rules.`;
      const fix = 'Run "abp-recipes install", and commit what it writes.';
      return finding("launch-folder", "warning", ours, message, fix);
    });

  const local = config.subfolders?.localSettings;
  if (local && existsSync(join(project, local)) && runGit(project, ["ls-files", "--", local])) {
    const message = `Git tracks this file, so our hooks are not copied into it, and ${name} starts in a subfolder without your rules.`;
    const fix = `Run "git rm --cached ${local}", then "abp-recipes install".`;
    const at = { file: join(project, local), line: 1 };
    found.push(finding("launch-folder", "warning", at, message, fix));
  }
  return found;
}
