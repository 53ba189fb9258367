import { join } from "node:path";
import type { CheckedCli } from "./diagnosis.ts";
import { type Finding, finding, type Severity } from "./finding.ts";
import { userSettingsFolder } from "./folders.ts";
import { hookLocations, readHookCommand } from "./hook-command.ts";
import { type HookEntry, hooksIn, isOurs, type ShapeFault } from "./hook-entries.ts";
import { ifObserved, lacks, versionText } from "./observed.ts";
import { missingScriptFindings } from "./script-findings.ts";
import { readSettingsFile, type SettingsFile } from "./settings-file.ts";

export type HookFile = SettingsFile & { entries: HookEntry[]; shapeFaults: ShapeFault[] };

/**
 * Reads the file of this name for each of the project's `folders`, then the user's.
 * `otherKeys` are keys that are not events.
 */
export function readHookFiles(
  { platform, machine }: CheckedCli,
  folders: string[],
  name: string,
  otherKeys: string[] = [],
): HookFile[] {
  // When the project is the home folder, its file is also the user's file. The map deduplicates it.
  const scopes = new Map<string, SettingsFile["scope"]>([
    ...folders.map(
      (folder) =>
        [join(folder, platform.config.layouts.project?.folder ?? "", name), "project"] as const,
    ),
    [join(userSettingsFolder(platform, machine), name), "user"],
  ]);
  return [...scopes].flatMap(([path, scope]) => {
    const file = readSettingsFile(path, scope);
    if (!file) return [];
    const { entries, faults } = hooksIn(file, { command: "command" });
    const shapeFaults = faults.filter(({ event }) => !otherKeys.includes(event));
    return [{ ...file, entries, shapeFaults }];
  });
}

function syntaxFindings({ platform }: CheckedCli, { faults }: HookFile): Finding[] {
  return faults
    .filter(({ kind }) => kind !== "comment" || !platform.config.settingsAllowComments)
    .map((fault) => {
      const { kind, detail } = fault;
      if (kind === "unreadable") {
        const message = `This file cannot be read: ${detail}`;
        return finding("unreadable-settings", "error", fault, message, "Make it a readable file.");
      }
      const what = { comment: "a comment", bom: "a byte-order mark", syntax: detail }[kind];
      const message = `This is not JSON as ${platform.name} reads it (${what}), which puts all its hooks at risk.`;
      return finding(
        "invalid-json",
        kind === "bom" ? "warning" : "error",
        fault,
        message,
        "Make it valid JSON.",
      );
    });
}

function shapeFinding(fault: ShapeFault): Finding {
  const fix = 'Write { "matcher": "TEXT", "hooks": [{ "type": "command", "command": "TEXT" }] }.';
  const [code, what] = {
    "loose-handler": ["handler-outside-group", "a handler stands outside a group"] as const,
    "object-matcher": ["object-matcher", "a matcher is not a text"] as const,
    malformed: ["malformed-hook", fault.detail] as const,
  }[fault.kind];
  return finding(code, "error", fault, `This is not the shape of a hook: ${what}.`, fix);
}

function entryFindings(cli: CheckedCli, entry: HookEntry, projectVariable: string): Finding[] {
  const { platform, machine } = cli;
  const message = `${platform.name} has no ${entry.event} event on ${versionText(cli)}, so this hook never runs.`;
  const fix = "Use this CLI's own name for the event: see docs/platforms.md.";
  const unknown = finding("unknown-event", "error", entry, message, fix);
  const { command } = entry.handler;
  const scripts =
    typeof command === "string" && !isOurs(entry)
      ? missingScriptFindings(
          cli,
          entry,
          readHookCommand(command, projectVariable, hookLocations(machine, entry)),
        )
      : [];
  return [...ifObserved(cli, unknown, "events", lacks(entry.event)), ...scripts];
}

/** What is wrong with a hook file on any platform: its syntax, its shape, its events and its scripts. */
export function hookFileFindings(
  cli: CheckedCli,
  file: HookFile,
  projectVariable: string,
): Finding[] {
  return [
    ...syntaxFindings(cli, file),
    ...file.shapeFaults.map(shapeFinding),
    ...file.entries.flatMap((entry) => entryFindings(cli, entry, projectVariable)),
  ];
}

/** Trust is set per user, so it is only a note on a machine without the CLI, such as CI. */
export function trustSeverity({ origin }: CheckedCli): Severity {
  return origin === "assumed" ? "note" : "error";
}
