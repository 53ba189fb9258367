import { join } from "node:path";
import { CODES } from "../codes.ts";
import type { CheckedCli, Diagnosis } from "../diagnosis.ts";
import { listNames, managedSettingsFolder, userSettingsFolder } from "../folders.ts";
import { hooksIn } from "../hook-entries.ts";
import { evidenceFindings } from "../observed.ts";
import { readSettingsFile, type SettingsFile } from "../settings-file.ts";
import { commandFindings } from "./commands.ts";
import { editorFindings } from "./editors.ts";
import { instructionFindings } from "./instructions.ts";
import { keyFindings } from "./keys.ts";
import { matcherFindings } from "./matchers.ts";
import { HANDLER_TYPES } from "./names.ts";
import { permissionFindings } from "./permissions.ts";
import { structureFindings } from "./structure.ts";
import { switchFindings } from "./switches.ts";

/** The settings files that exist, the one that overrides all others first. */
function readSettingsFiles({ platform, machine }: CheckedCli): SettingsFile[] {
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
    [join(machine.project, ".claude", "settings.local.json"), "local"],
    [join(machine.project, ".claude", "settings.json"), "project"],
    [join(userSettingsFolder(platform, machine), "settings.json"), "user"],
  ]);
  return [...scopes].flatMap(([file, scope]) => readSettingsFile(file, scope) ?? []);
}

export const diagnoseClaudeCode: Diagnosis = (cli) => {
  const files = readSettingsFiles(cli).map((file) => ({
    ...file,
    hooks: hooksIn(file, HANDLER_TYPES),
  }));
  const entries = files.flatMap(({ hooks }) => hooks.entries);
  return [
    ...files.flatMap((file) => [
      ...structureFindings(cli, file, file.hooks),
      ...permissionFindings(cli, file, files),
    ]),
    ...entries.flatMap((entry) => [
      ...matcherFindings(cli, entry),
      ...keyFindings(cli, entry),
      ...commandFindings(cli, entry, files),
    ]),
    ...switchFindings(cli, files, entries),
    ...instructionFindings(cli),
    ...editorFindings(cli),
    ...evidenceFindings(cli, Object.values(CODES).flat()),
  ];
};
