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
function settingsFilesOf({ platform, machine }: CheckedCli): SettingsFile[] {
  const managed = managedSettingsFolder(platform, machine);
  const dropIns = managed
    ? listNames(join(managed, "managed-settings.d")).filter((name) => /^[^.].*\.json$/.test(name))
    : [];
  const managedNames = [
    ...dropIns.reverse().map((name) => join("managed-settings.d", name)),
    "managed-settings.json",
  ];
  // In the home folder the project's file is the user's, and the map keeps it once.
  const scopes = new Map<string, SettingsFile["scope"]>([
    ...(managed ? managedNames.map((name) => [join(managed, name), "managed"] as const) : []),
    [join(machine.project, ".claude", "settings.local.json"), "local"],
    [join(machine.project, ".claude", "settings.json"), "project"],
    [join(userSettingsFolder(platform, machine), "settings.json"), "user"],
  ]);
  return [...scopes].flatMap(([file, scope]) => readSettingsFile(file, scope) ?? []);
}

export const diagnoseClaudeCode: Diagnosis = (subject) => {
  const files = settingsFilesOf(subject).map((file) => ({
    ...file,
    hooks: hooksIn(file, HANDLER_TYPES),
  }));
  const entries = files.flatMap(({ hooks }) => hooks.entries);
  return [
    ...files.flatMap((file) => [
      ...structureFindings(subject, file, file.hooks),
      ...permissionFindings(subject, file, files),
    ]),
    ...entries.flatMap((entry) => [
      ...matcherFindings(subject, entry),
      ...keyFindings(subject, entry),
      ...commandFindings(subject, entry, files),
    ]),
    ...switchFindings(subject, files, entries),
    ...instructionFindings(subject),
    ...editorFindings(subject),
    ...evidenceFindings(subject, Object.values(CODES).flat()),
  ];
};
