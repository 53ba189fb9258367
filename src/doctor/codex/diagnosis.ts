import { join } from "node:path";
import { parse, TomlError } from "smol-toml";
import { isObject, type JsonObject } from "../../system/json.ts";
import type { CheckedCli, Diagnosis } from "../diagnosis.ts";
import { type Finding, finding } from "../finding.ts";
import { foldersUpTo, readSmallText, repositoryRoots, userSettingsFolder } from "../folders.ts";
import { type HookEntry, isOurs } from "../hook-entries.ts";
import { type HookFile, hookFileFindings, readHookFiles, trustSeverity } from "../hook-files.ts";
import { missingInstallFindings } from "../missing-install.ts";
import { switchedOffFindings } from "../variables.ts";
import { approvalState } from "./approval.ts";
import { codexVariables } from "./variables.ts";

/** More than an hour, and likely meant as milliseconds. */
const SUSPECT_TIMEOUT = 5000;

interface CodexConfig {
  file: string;
  text: string;
  values: JsonObject;
  faults: Finding[];
}

const tableAt = (table: JsonObject, key: string): JsonObject => {
  const inner = table[key];
  return isObject(inner) ? inner : {};
};

function readConfig(folder: string): CodexConfig {
  const file = join(folder, "config.toml");
  const text = readSmallText(file);
  try {
    return { file, text, values: parse(text) as JsonObject, faults: [] };
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const location = { file, line: error.line };
    const fault = finding(
      "unreadable-settings",
      "error",
      location,
      "This is not valid TOML.",
      "Mend this line.",
    );
    return { file, text, values: {}, faults: [fault] };
  }
}

/** The first config that says whether hooks are on decides. */
function switchFindings(configs: CodexConfig[]): Finding[] {
  const setting = ({ values }: CodexConfig): unknown => {
    const features = tableAt(values, "features");
    return features.hooks ?? features.codex_hooks;
  };
  const deciding = configs.find((config) => setting(config) !== undefined);
  if (!deciding || setting(deciding) !== false) return [];
  const line = deciding.text.split("\n").findIndex((each) => /hooks\s*=\s*false/.test(each)) + 1;
  const location = { file: deciding.file, line: line || 1 };
  return [
    finding(
      "hooks-disabled",
      "error",
      location,
      "features.hooks = false turns off every Codex hook.",
      "Remove the line.",
    ),
  ];
}

function isTrusted({ machine }: CheckedCli, user: CodexConfig): boolean {
  const projects = tableAt(user.values, "projects");
  const levels = [machine.project, ...repositoryRoots(machine.project)].map(
    (root) => tableAt(projects, root).trust_level,
  );
  return levels.find(Boolean) === "trusted";
}

function approvalFindings(cli: CheckedCli, hooks: HookFile, user: CodexConfig): Finding[] {
  const state = tableAt(user.values, "hooks").state;
  const causes = {
    new: "is awaiting approval",
    changed: "has changed since you approved it, and is awaiting approval again",
    disabled: "was switched off in /hooks",
  };
  return hooks.entries.flatMap((entry) => {
    const approval = approvalState(entry, state);
    if (approval === "approved") return [];
    // Someone else's hook may be off on purpose.
    const severity = approval === "disabled" && !isOurs(entry) ? "note" : trustSeverity(cli);
    const message = `This ${entry.event} hook ${causes[approval]}, so Codex skips it.`;
    const fix = "Start codex here, open /hooks, and approve it.";
    return [finding("awaiting-approval", severity, entry, message, fix)];
  });
}

function timeoutFindings(entry: HookEntry): Finding[] {
  const { timeout } = entry.handler;
  if (typeof timeout !== "number" || timeout < SUSPECT_TIMEOUT || isOurs(entry)) return [];
  const message = `Codex counts timeouts in seconds, so a hook that hangs holds it for ${Math.round(timeout / 60)} minutes.`;
  return [
    finding("timeout-unit", "warning", entry, message, `Write ${Math.round(timeout / 1000)}.`),
  ];
}

export const diagnoseCodex: Diagnosis = (cli) => {
  const { machine, platform } = cli;
  const files = readHookFiles(cli, foldersUpTo(machine.cwd, machine.project), "hooks.json");
  const user = readConfig(userSettingsFolder(platform, machine));
  const inProject = foldersUpTo(machine.cwd, machine.project).map((folder) =>
    readConfig(join(folder, ".codex")),
  );
  const trusted = isTrusted(cli, user);
  const entries = files.flatMap((file) => file.entries);
  const unloaded = trusted ? undefined : entries.find(({ scope }) => scope === "project");
  const message =
    "You have not trusted this folder in Codex, so it loads none of the project's hooks.";
  const fix = "Start codex here, and trust the folder when it asks.";
  return [
    ...user.faults,
    ...inProject.flatMap(({ faults }) => faults),
    ...files.flatMap((file) => hookFileFindings(cli, file, "PWD")),
    ...entries.flatMap(timeoutFindings),
    ...missingInstallFindings(cli, entries),
    ...(entries.length > 0 ? switchFindings(trusted ? [...inProject, user] : [user]) : []),
    ...switchedOffFindings(codexVariables(cli), entries.find(isOurs)),
    ...(unloaded ? [finding("folder-untrusted", trustSeverity(cli), unloaded, message, fix)] : []),
    ...files.flatMap((file) => approvalFindings(cli, file, user)),
  ];
};
