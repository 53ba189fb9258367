import { join, resolve } from "node:path";
import type { CheckedCli } from "../../doctor/diagnosis.ts";
import { listNames, readSmallText, userSettingsFolder } from "../../doctor/folders.ts";
import { stringAt, tryParseJson, valueAt } from "../../system/json.ts";

/** Whether a plugin has code that runs inside the CLI, where it can overrule a hook. */
function isMod(plugin: string): boolean {
  const manifest = readSmallText(join(plugin, ".claude-plugin", "plugin.json"));
  const named = [valueAt(tryParseJson(manifest), ["hooks"])]
    .flat()
    .filter((path) => typeof path === "string");
  const hookFiles = ["hooks/hooks.json", ...named].map((path) =>
    readSmallText(resolve(plugin, path)),
  );
  return [manifest, ...hookFiles].some((text) => /"modules"\s*:/.test(text));
}

/** The folders of the mods that would load, other than ours. `enabled` has the ids of the plugins that are on. */
export function findOtherMods({ platform, machine }: CheckedCli, enabled: string[]): string[] {
  const user = userSettingsFolder(platform, machine);
  const inSkills = [user, join(machine.cwd, ".claude")].flatMap((folder) =>
    listNames(join(folder, "skills"))
      .filter((name) => name !== "abp")
      .map((name) => join(folder, "skills", name)),
  );
  const record = tryParseJson(readSmallText(join(user, "plugins", "installed_plugins.json")));
  const installed = enabled
    .flatMap((id) => valueAt(record, ["plugins", id]) ?? [])
    .flatMap((each) => stringAt(each, "installPath") ?? []);
  return [...new Set([...inSkills, ...installed])].filter(isMod);
}
