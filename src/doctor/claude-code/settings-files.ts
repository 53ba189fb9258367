import { join } from "node:path";
import type { CheckedCli, Machine } from "../diagnosis.ts";
import {
  listNames,
  managedSettingsFolder,
  repositoryRoots,
  userSettingsFolder,
} from "../folders.ts";
import { readSettingsFile, type SettingsFile } from "../settings-file.ts";

/** The settings files that exist, the one that overrides all others first. */
export function readSettingsFiles({ platform, machine }: CheckedCli): SettingsFile[] {
  const managed = managedSettingsFolder(platform, machine);
  const dropIns = managed
    ? listNames(join(managed, "managed-settings.d")).filter((name) => /^[^.].*\.json$/.test(name))
    : [];
  const managedNames = [
    ...dropIns.reverse().map((name) => join("managed-settings.d", name)),
    "managed-settings.json",
  ];
  // When the project is the home folder, its file is also the user's file. The map deduplicates it.
  const scopes = new Map<string, SettingsFile["scope"]>([
    ...(managed ? managedNames.map((name) => [join(managed, name), "managed"] as const) : []),
    ...localFolders(machine).map(
      (folder) => [join(folder, ".claude", "settings.local.json"), "local"] as const,
    ),
    ...[machine.cwd, machine.project].map(
      (folder) => [join(folder, ".claude", "settings.json"), "project"] as const,
    ),
    [join(userSettingsFolder(platform, machine), "settings.json"), "user"],
  ]);
  return [...scopes].flatMap(([file, scope]) => readSettingsFile(file, scope) ?? []);
}

/** The folders whose `settings.local.json` the CLI reads: the repository's root, and where it starts. */
export function localFolders({ cwd }: Machine): string[] {
  return [...repositoryRoots(cwd).toReversed(), cwd];
}

/** Leaves out the root's `settings.json` where the CLI starts in a subfolder, and so does not read it. */
export function loadedHere(files: SettingsFile[], { cwd }: Machine): SettingsFile[] {
  return files.filter(
    ({ scope, file }) => scope !== "project" || file === join(cwd, ".claude", "settings.json"),
  );
}
