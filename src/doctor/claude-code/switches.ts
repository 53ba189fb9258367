import { lineAt, nodeAt } from "../../system/json-text.ts";
import type { CheckedCli } from "../diagnosis.ts";
import { type Finding, finding, type Location } from "../finding.ts";
import type { HookEntry } from "../hook-entries.ts";
import { ifObserved } from "../observed.ts";
import { locateNode, type SettingsFile } from "../settings-file.ts";
import { findOurMod } from "./variables.ts";

/** The location of a setting, if it equals `on` in the first file that defines it. */
function findEnabledSetting(files: SettingsFile[], keys: string[]): Location | undefined {
  const settings = files.find(({ root }) => nodeAt(root, keys));
  const node = nodeAt(settings?.root, keys);
  return settings && node?.value === true ? locateNode(settings, node) : undefined;
}

function managedOnlyFindings(
  cli: CheckedCli,
  managed: SettingsFile[],
  hasHooks: boolean,
): Finding[] {
  const fix = "Ask an administrator to install your rules in managed scope.";
  const found: Finding[] = [];
  const hooksOnly = findEnabledSetting(managed, ["allowManagedHooksOnly"]);
  if (hooksOnly && hasHooks) {
    found.push(
      finding(
        "managed-only",
        "warning",
        hooksOnly,
        "allowManagedHooksOnly keeps your user and project hooks from running.",
        fix,
      ),
    );
  }

  for (const { file, text } of findOurMod(cli) ? managed : []) {
    const offset = text.search(/"allowManagedModsOnly"\s*:\s*true/);
    const at = { file, line: lineAt(text, offset) };
    if (offset >= 0)
      found.push(
        finding(
          "managed-only",
          "warning",
          at,
          "allowManagedModsOnly keeps the mod that holds your rules from loading.",
          fix,
        ),
      );
  }
  return found;
}

/** Reports settings that disable otherwise valid hooks. */
export function switchFindings(
  cli: CheckedCli,
  files: SettingsFile[],
  entries: HookEntry[],
): Finding[] {
  const unmanaged = entries.filter(({ scope }) => scope !== "managed");
  const managed = files.filter(({ scope }) => scope === "managed");
  const found = managedOnlyFindings(cli, managed, unmanaged.length > 0);

  const disabled = findEnabledSetting(files, ["disableAllHooks"]);
  if (disabled) {
    const affected = findEnabledSetting(managed, ["disableAllHooks"]) ? entries : unmanaged;
    const message = `"disableAllHooks" turns off every user and project hook (${unmanaged.length} here).`;
    const severity = affected.length > 0 ? "error" : "warning";
    found.push(
      ...ifObserved(
        cli,
        finding("hooks-disabled", severity, disabled, message, "Remove it."),
        "disable-all-hooks-works",
      ),
    );
  }
  return found;
}
