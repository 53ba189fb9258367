import { existsSync, realpathSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import type { Node } from "jsonc-parser";
import { nodeAt } from "../../system/json-text.ts";
import type { CheckedCli, Diagnosis } from "../diagnosis.ts";
import { type Finding, finding } from "../finding.ts";
import { userSettingsFolder } from "../folders.ts";
import { type HookEntry, isOurs } from "../hook-entries.ts";
import { type HookFile, hookFileFindings, readHookFiles, trustSeverity } from "../hook-files.ts";
import { droppedHookFinding, uncoveredFolderFindings } from "../launch-folder.ts";
import { missingInstallFindings } from "../missing-install.ts";
import { effectiveProperties, locateNode, readSettingsFile } from "../settings-file.ts";
import { switchedOffFindings } from "../variables.ts";
import { geminiCliVariables } from "./variables.ts";

/** Settings that older releases kept among the events. */
const NON_EVENT_KEYS = ["enabled", "disabled", "notifications"];
/** Few programs start in less time, so a timeout up to this was probably meant as seconds. */
const SUSPECT_TIMEOUT_MS = 600;

function isTrusted({ machine, platform }: CheckedCli, files: HookFile[]): boolean {
  const forced = machine.env.GEMINI_CLI_TRUST_WORKSPACE;
  if (forced === "true" || forced === "false") return forced === "true";
  const user = files.find(({ scope }) => scope === "user");
  if (nodeAt(user?.root, ["security", "folderTrust", "enabled"])?.value === false) return true;

  const list =
    machine.env.GEMINI_CLI_TRUSTED_FOLDERS_PATH ||
    join(userSettingsFolder(platform, machine), "trustedFolders.json");
  const covers = ([path, { value }]: [string, Node]): boolean => {
    const folder = value === "TRUST_PARENT" ? dirname(path) : path;
    return (
      existsSync(folder) && join(machine.project, sep).startsWith(join(realpathSync(folder), sep))
    );
  };
  const [nearest] = effectiveProperties(readSettingsFile(list, "user")?.root)
    .filter(covers)
    .sort(([a], [b]) => b.length - a.length);
  return ["TRUST_FOLDER", "TRUST_PARENT"].includes(nearest?.[1].value);
}

function switchFindings(files: HookFile[], entries: HookEntry[]): Finding[] {
  const settings = (key: string): [HookFile, Node][] =>
    files.flatMap((file): [HookFile, Node][] => {
      const node = nodeAt(file.root, ["hooksConfig", key]);
      return node ? [[file, node]] : [];
    });
  const [enabled] = settings("enabled");
  if (enabled?.[1].value === false) {
    const message = "hooksConfig.enabled turns off every Gemini CLI hook.";
    return [
      finding("hooks-disabled", "error", locateNode(...enabled), message, "Remove the setting."),
    ];
  }
  const ours = entries.filter(isOurs).map(({ handler }) => handler.command);
  return settings("disabled").flatMap(([file, list]) =>
    (list.children ?? [])
      .filter(({ value }) => ours.includes(value))
      .map((node) =>
        finding(
          "hooks-disabled",
          "error",
          locateNode(file, node),
          "hooksConfig.disabled turns off a hook that keeps your rules.",
          "Remove it from the list.",
        ),
      ),
  );
}

function timeoutFindings(entry: HookEntry): Finding[] {
  const { timeout } = entry.handler;
  if (typeof timeout !== "number" || timeout > SUSPECT_TIMEOUT_MS) return [];
  const message = `Gemini CLI counts timeouts in milliseconds. It ends this hook after ${timeout} ms, and goes on without its answer.`;
  const severity = timeout < 100 ? "error" : "warning";
  return [finding("timeout-unit", severity, entry, message, `Write ${timeout * 1000}.`)];
}

/** The CLI reads a project's settings only from the folder in which it starts. */
function isLoaded({ machine }: CheckedCli, { scope, file }: HookFile | HookEntry): boolean {
  return scope === "user" || dirname(dirname(file)) === machine.cwd;
}

function folderFindings(cli: CheckedCli, files: HookFile[], entries: HookEntry[]): Finding[] {
  const [first] = entries;
  const found: Finding[] = [];
  if (first && !isTrusted(cli, files)) {
    const message = "You have not trusted this folder in Gemini CLI, so it runs no hook here.";
    const fix = "Start gemini at the project's root, and trust the folder when it asks.";
    found.push(finding("folder-untrusted", trustSeverity(cli), first, message, fix));
  }
  const dropped = droppedHookFinding(cli, entries, (entry) => isLoaded(cli, entry));
  return [...found, ...(dropped ? [dropped] : []), ...uncoveredFolderFindings(cli, entries)];
}

export const diagnoseGeminiCli: Diagnosis = (cli) => {
  const { cwd, project } = cli.machine;
  const files = readHookFiles(cli, [cwd, project], "settings.json", NON_EVENT_KEYS);
  const loaded = files.filter((file) => isLoaded(cli, file));
  const entries = files.flatMap((file) => file.entries);
  return [
    ...files.flatMap((file) => hookFileFindings(cli, file, "GEMINI_PROJECT_DIR")),
    ...entries.flatMap(timeoutFindings),
    ...(entries.length > 0 ? switchFindings(loaded, entries) : []),
    ...switchedOffFindings(geminiCliVariables(cli), entries.find(isOurs)),
    ...folderFindings(cli, files, entries),
    ...missingInstallFindings(cli, entries),
  ];
};
