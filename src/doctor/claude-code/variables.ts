import { existsSync } from "node:fs";
import { join } from "node:path";
import { compareVersions } from "../../system/compare-versions.ts";
import { nodeAt } from "../../system/json-text.ts";
import type { CheckedCli } from "../diagnosis.ts";
import type { Finding } from "../finding.ts";
import { finding } from "../finding.ts";
import { userSettingsFolder } from "../folders.ts";
import type { HookEntry } from "../hook-entries.ts";
import { isOurs } from "../hook-entries.ts";
import type { SettingsFile } from "../settings-file.ts";
import { effectiveProperties, locateNode } from "../settings-file.ts";
import type { Variable } from "../variables.ts";
import { environmentVariables, switchedOffFindings, withoutOverridden } from "../variables.ts";
import { FIRST_RELEASE } from "./releases.ts";
import { loadedHere } from "./settings-files.ts";

/** The values for which the CLI takes a switch as on. */
const ON = /^\s*(1|true|yes|on)\s*$/i;

/** The `env` of the settings files overrides the environment. */
export function claudeCodeVariables({ machine }: CheckedCli, files: SettingsFile[]): Variable[] {
  const inSettings = loadedHere(files, machine).flatMap((settings) =>
    effectiveProperties(nodeAt(settings.root, ["env"])).map(
      ([name, node]): Variable => ({
        name,
        value: String(node.value),
        source: ["local", "project"].includes(settings.scope)
          ? "project-settings"
          : "user-settings",
        at: locateNode(settings, node),
      }),
    ),
  );
  return withoutOverridden([...inSettings, ...environmentVariables(machine)]);
}

/** The folder of our mod, in the project or in the user's settings. */
export function findOurMod({ platform, machine }: CheckedCli): string | undefined {
  return [join(machine.project, ".claude"), userSettingsFolder(platform, machine)]
    .map((folder) => join(folder, "skills", "abp"))
    .find(existsSync);
}

function isKnownTo({ versions }: CheckedCli, name: string): boolean {
  return (
    name !== "CLAUDE_CODE_SAFE_MODE" ||
    versions.some((each) => compareVersions(each, FIRST_RELEASE.safeMode) >= 0)
  );
}

/** Reports the variables that turn hooks off. None of them reaches a managed hook. */
export function offVariableFindings(
  cli: CheckedCli,
  files: SettingsFile[],
  entries: HookEntry[],
): Finding[] {
  const variables = claudeCodeVariables(cli, files);
  const unmanaged = entries.filter(({ scope }) => scope !== "managed");
  const mod = findOurMod(cli);
  const ours = unmanaged.find(isOurs) ?? (mod ? { file: mod, line: 1 } : undefined);
  const affected = ours ?? unmanaged[0];
  const switches = cli.platform.config.offVariables.filter(
    (name) => name !== "ABP_OFF" && isKnownTo(cli, name),
  );
  const disabled = variables
    .filter(({ name, value }) => switches.includes(name) && ON.test(value))
    .map(({ name, value, source, at }) => {
      const where = at ? "this file" : "your environment";
      const releases =
        source === "project-settings"
          ? ", on each release that takes it from a project's settings"
          : "";
      const message = `${name}=${value} in ${where} turns off CLAUDE.md and every user and project hook${releases}.`;
      const location = at ?? affected ?? { file: cli.machine.project, line: 1 };
      return finding(
        "hooks-disabled",
        affected ? "error" : "warning",
        location,
        message,
        "Remove the variable.",
      );
    });
  return [...disabled, ...switchedOffFindings(variables, ours)];
}
