import { join } from "node:path";
import type { Code } from "../doctor/codes.ts";
import { DIAGNOSES } from "../doctor/diagnoses.ts";
import type { CheckedCli } from "../doctor/diagnosis.ts";
import type { Finding } from "../doctor/finding.ts";
import { hooksIn, isOurs } from "../doctor/hook-entries.ts";
import { driftFindings } from "../doctor/installs.ts";
import { movedHomeFindings } from "../doctor/moved-home-findings.ts";
import { readSettingsFile } from "../doctor/settings-file.ts";
import { LOCK_FILE } from "../model/lock-schema.ts";
import type { Installed } from "./installed.ts";

/** Findings that say that hooks are off. The scratch copy does not show all of them. */
const SWITCHES: Code[] = [
  "hooks-disabled",
  "switched-off",
  "settings-moved",
  "managed-only",
  "awaiting-approval",
  "folder-untrusted",
];

/** Findings that may keep a hook from loading or starting. The scratch copy shows what they do. */
const FAULTS: Code[] = [
  "invalid-json",
  "unreadable-settings",
  "duplicate-key",
  "unknown-event",
  "event-outside-hooks",
  "object-matcher",
  "handler-outside-group",
  "malformed-hook",
  "rule-wrong-case",
  "launch-folder",
  "entry-removed",
  "runtime-altered",
];

/** What doctor finds that bears on one install, each as a sentence with its place and its fix. */
export interface Causes {
  switches: string[];
  faults: string[];
}

function isWarningThatCounts({ code, severity }: Finding): boolean {
  return (
    severity === "warning" && ["managed-only", "launch-folder", "hooks-disabled"].includes(code)
  );
}

function isOtherHookAwaitingApproval({ code, file, line }: Finding): boolean {
  const settings = code === "awaiting-approval" && readSettingsFile(file, "project");
  if (!settings) return false;
  return !hooksIn(settings, { command: "command" }).entries.some(
    (entry) => entry.line === line && isOurs(entry),
  );
}

export function findCauses(cli: CheckedCli, installed: Installed): Causes {
  const install = {
    ...installed,
    lockAt: { file: join(installed.installFolder, LOCK_FILE), line: 1 },
  };
  const findings = [
    ...DIAGNOSES[cli.platform.id](cli),
    ...movedHomeFindings(cli, install),
    ...driftFindings(install),
  ]
    .filter((each) => each.severity === "error" || isWarningThatCounts(each))
    .filter((each) => !isOtherHookAwaitingApproval(each));
  const describe = (codes: Code[]): string[] =>
    findings
      .filter(({ code }) => codes.includes(code))
      .map(({ file, line, message, fix }) => `${file}:${line}: ${message} ${fix}`);
  // The switches that reach a managed hook are in the managed files, which the scratch copy has.
  if (installed.scope === "managed")
    return { switches: [], faults: describe([...SWITCHES, ...FAULTS]) };
  return { switches: describe(SWITCHES), faults: describe(FAULTS) };
}
