import { join } from "node:path";
import { REPOSITORY_SETTINGS } from "../../platforms/copilot-cli/config.ts";
import { resolveLinks } from "../../system/disk.ts";
import { nodeAt } from "../../system/json-text.ts";
import { isWithin } from "../../system/paths.ts";
import type { CheckedCli, Diagnosis } from "../diagnosis.ts";
import { type Finding, finding, type Severity } from "../finding.ts";
import { listNames, repositoryRoots, userSettingsFolder } from "../folders.ts";
import { type HookEntry, hooksIn, isOurs } from "../hook-entries.ts";
import { type HookFile, hookFileFindings, trustSeverity } from "../hook-files.ts";
import { missingInstallFindings } from "../missing-install.ts";
import { locateNode, readSettingsFile, type SettingsFile } from "../settings-file.ts";
import { environmentVariables, switchedOffFindings } from "../variables.ts";

/** Every file of a hooks folder. A handler needs no group and no type here, so no shape is a fault. */
function readHooksFolder(folder: string, scope: SettingsFile["scope"]): HookFile[] {
  return listNames(folder)
    .filter((name) => name.endsWith(".json"))
    .flatMap((name) => readSettingsFile(join(folder, name), scope) ?? [])
    .map((file) => ({
      ...file,
      entries: hooksIn(file, { command: "command" }).entries,
      shapeFaults: [],
    }));
}

function readUserFile({ platform, machine }: CheckedCli, name: string): SettingsFile | undefined {
  return readSettingsFile(join(userSettingsFolder(platform, machine), name), "user");
}

/** The CLI reads a project's hooks and settings at the root of its repository, wherever it starts. */
const loadedRoot = ({ machine }: CheckedCli): string =>
  repositoryRoots(machine.cwd)[0] ?? machine.cwd;

function isTrusted(cli: CheckedCli): boolean {
  const { env, cwd } = cli.machine;
  if (env.COPILOT_ALLOW_ALL === "true") return true;
  const folders = ["config.json", "settings.json"].flatMap(
    (name) => nodeAt(readUserFile(cli, name)?.root, ["trustedFolders"])?.children ?? [],
  );
  return folders.some(
    ({ value }) => typeof value === "string" && isWithin(resolveLinks(value), resolveLinks(cwd)),
  );
}

function disabledFindings(
  file: SettingsFile | undefined,
  severity: Severity,
  effect: string,
): Finding[] {
  const node = nodeAt(file?.root, ["disableAllHooks"]);
  if (!file || node?.value !== true) return [];
  const at = locateNode(file, node);
  return [
    finding("hooks-disabled", severity, at, `disableAllHooks ${effect}.`, "Remove the setting."),
  ];
}

function switchFindings(cli: CheckedCli, files: HookFile[]): Finding[] {
  const inRepository = REPOSITORY_SETTINGS.map((path) =>
    readSettingsFile(join(loadedRoot(cli), path), "project"),
  );
  const withOurHooks = files.filter(({ entries }) => entries.some(isOurs));
  return [
    ...inRepository.flatMap((file) =>
      disabledFindings(file, "error", "turns off every Copilot CLI hook"),
    ),
    ...withOurHooks.flatMap((file) =>
      disabledFindings(file, "error", "turns off the hooks of this file, which keep your rules"),
    ),
    ...disabledFindings(
      readUserFile(cli, "settings.json"),
      "warning",
      "is documented to turn off every Copilot CLI hook, though 1.0.102 ignores it in this file",
    ),
  ];
}

function folderFindings(cli: CheckedCli, entries: HookEntry[]): Finding[] {
  const first = entries.find(({ scope }) => scope === "project");
  if (!first) return [];
  const root = loadedRoot(cli);
  if (resolveLinks(root) !== resolveLinks(cli.machine.project)) {
    const message = `Started here, Copilot CLI reads a project's hooks only in ${root}, so these never run.`;
    const fix = "Keep ABP.md and the install at the repository's root, or use --scope user.";
    return [finding("launch-folder", "error", first, message, fix)];
  }
  if (isTrusted(cli)) return [];
  const message =
    "You have not trusted this folder in Copilot CLI, so copilot -p skips the project's hooks without a word.";
  const fix = "Start copilot at the project's root, and have it remember the folder when it asks.";
  return [finding("folder-untrusted", trustSeverity(cli), first, message, fix)];
}

export const diagnoseCopilotCli: Diagnosis = (cli) => {
  const { platform, machine } = cli;
  const files = [
    ...readHooksFolder(join(machine.project, ".github", "hooks"), "project"),
    ...readHooksFolder(join(userSettingsFolder(platform, machine), "hooks"), "user"),
  ];
  const entries = files.flatMap((file) => file.entries);
  return [
    ...files.flatMap((file) => hookFileFindings(cli, file, "COPILOT_PROJECT_DIR")),
    ...(entries.length > 0 ? switchFindings(cli, files) : []),
    ...switchedOffFindings(environmentVariables(machine), entries.find(isOurs)),
    ...folderFindings(cli, entries),
    ...missingInstallFindings(cli, entries),
  ];
};
