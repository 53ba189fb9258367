import { join } from "pathe";
import type { JsonEntry } from "../../model/lock-schema.ts";
import type { Config } from "../../model/recipe-schema.ts";
import type { Scope } from "../../model/vocabulary.ts";
import type { Platform } from "../../platforms/platform.ts";
import { compareVersions } from "../../system/compare-versions.ts";
import { InputError } from "../../system/errors.ts";
import { isObject, type Json } from "../../system/json.ts";
import type { Change } from "../plan.ts";

function toJsonEntries(value: Json, at: string[]): JsonEntry[] {
  if (Array.isArray(value)) return value.map((item) => ({ at, how: "append", value: item }));
  if (!isObject(value)) return [{ at, how: "set", value }];
  return Object.entries(value).flatMap(([key, inner]) => toJsonEntries(inner, [...at, key]));
}

/** The file changes that write a filled config. Without `version`, a recent CLI is assumed. */
export function configChanges(
  platform: Platform,
  scope: Scope,
  root: string,
  { settings, instructions, files = {} }: Config,
  version?: string,
): Change[] {
  const layout = platform.config.layouts[scope];
  if (!layout) throw new InputError(`${platform.name} has no ${scope} scope.`);
  const changes: Change[] = Object.entries(files).map(([path, content]) => ({
    type: "file",
    path: join(root, layout.folder, path),
    content,
  }));
  if (instructions) {
    changes.push({ type: "block", path: join(root, layout.instructions), text: instructions });
  }
  if (settings) {
    const { older } = layout;
    const isOlder = older && version && compareVersions(version, older.than) < 0;
    changes.push({
      type: "json",
      path: join(root, isOlder ? older.settings : layout.settings),
      entries: toJsonEntries(settings, []),
      comments: platform.config.settingsAllowComments,
    });
  }
  return changes;
}

/** A copy of the project's hooks for each package, on a CLI that reads settings only where it starts. */
export function packageChanges(
  platform: Platform,
  root: string,
  packages: string[],
  { settings }: Config,
): Change[] {
  const hooks = settings?.hooks;
  if (!hooks || !platform.config.subfolders) return [];
  return packages.flatMap((folder) =>
    configChanges(platform, "project", join(root, folder), { settings: { hooks } }),
  );
}
