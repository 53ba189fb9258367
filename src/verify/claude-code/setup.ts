import { existsSync } from "node:fs";
import { join } from "node:path";
import {
  loadedHere,
  localFolders,
  readSettingsFiles,
} from "../../doctor/claude-code/settings-files.ts";
import { claudeCodeVariables } from "../../doctor/claude-code/variables.ts";
import type { CheckedCli } from "../../doctor/diagnosis.ts";
import type { SettingsFile } from "../../doctor/settings-file.ts";
import { effectiveProperties } from "../../doctor/settings-file.ts";
import { nodeAt } from "../../system/json-text.ts";
import { isWithin, normalizePath } from "../../system/paths.ts";
import type { CliSetup } from "../cli-setup.ts";
import { findOtherMods } from "./mods.ts";

const LOCAL_SETTINGS = ".claude/settings.local.json";

function listLeftOut(cli: CheckedCli, files: SettingsFile[]): string[] {
  const plugins = new Map(
    files.toReversed().flatMap(({ root }) => effectiveProperties(nodeAt(root, ["enabledPlugins"]))),
  );
  const pluginsSetTo = (isOn: boolean): string[] =>
    [...plugins].filter(([, node]) => Boolean(node.value) === isOn).map(([id]) => id);
  const admitsOtherMods = !files.some(
    ({ scope, text }) => scope === "managed" && /"allowManagedModsOnly"\s*:\s*true/.test(text),
  );
  return [
    ...(admitsOtherMods ? findOtherMods(cli, pluginsSetTo(true)) : []).map(
      (folder) => `the mod in ${folder}`,
    ),
    ...pluginsSetTo(false)
      .filter((id) => /^abp-\w+@skills-dir$/.test(id))
      .map((id) => `"${id}": false in enabledPlugins`),
    ...files
      .filter(({ scope, root }) => scope === "managed" && nodeAt(root, ["policyHelper"]))
      .map(({ file }) => `policyHelper in ${file}`),
  ];
}

export function claudeCodeSetup(cli: CheckedCli): CliSetup {
  const { machine } = cli;
  const files = loadedHere(readSettingsFiles(cli), machine);
  // The scratch project is the root of its repository, which the real one need not be.
  const project = normalizePath(machine.project);
  const rootLocal = localFolders(machine)
    .map(normalizePath)
    .filter((folder) => isWithin(folder, project) || !isWithin(project, folder))
    .map((folder) => join(folder, LOCAL_SETTINGS))
    .findLast(existsSync);
  return {
    variables: claudeCodeVariables(cli, files),
    switchVariables: ["CLAUDE_CODE_DISABLE_CLAUDE_MDS", "CLAUDE_CODE_STOP_HOOK_BLOCK_CAP"],
    wrapperVariables: ["CLAUDE_CODE_SHELL_PREFIX", "CLAUDE_CODE_PLUGIN_DIRS"],
    switchKeys: ["claudeMdExcludes", "strictPluginOnlyCustomization"],
    leftOut: listLeftOut(cli, files),
    sources: { [LOCAL_SETTINGS]: rootLocal },
  };
}
