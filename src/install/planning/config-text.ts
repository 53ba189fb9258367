import type { Config } from "../../model/recipe-schema.ts";
import { NODE_PLATFORMS, type System } from "../../model/systems.ts";
import type { Scope } from "../../model/vocabulary.ts";
import type { Platform } from "../../platforms/platform.ts";

/** A filled config, file by file. Its lines are never wrapped, so that they can be pasted. */
export function configText(
  platform: Platform,
  scope: Scope,
  config: Config,
  os: System = "linux",
): string[] {
  const layout = platform.config.layouts[scope];
  if (!layout) return [];
  const managed = `${platform.config.managedFolders[NODE_PLATFORMS[os]]}/`;
  const root = { project: "", user: "~/", managed }[scope];
  const files = [
    [layout.settings, config.settings && JSON.stringify(config.settings, null, 2)],
    [layout.instructions, config.instructions],
    ...Object.entries(config.files ?? {}).map(([path, text]) => [`${layout.folder}/${path}`, text]),
  ];
  return files.flatMap(([path, text]) => (text ? ["", `${root}${path}:`, text.trimEnd()] : []));
}
