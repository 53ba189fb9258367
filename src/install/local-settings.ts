import type { Platform } from "../platforms/platform.ts";
import { PLATFORMS } from "../platforms/platforms.ts";
import type { LocalHooksChange } from "../platforms/settings/local-hooks.ts";
import { removeLocalHooks, syncLocalHooks } from "../platforms/settings/local-hooks.ts";
import { errorMessage } from "../system/errors.ts";
import type { InstallPlace } from "./edits.ts";

/** What `install` and `uninstall` did to this clone's personal settings. */
export interface LocalSettingsResult {
  changes: LocalHooksChange[];
  warnings: string[];
}

/** A personal file that cannot be changed costs only the subfolders, so it stops no install. */
function forEachPlatform(
  change: (platform: Platform) => LocalHooksChange | undefined,
): LocalSettingsResult {
  const result: LocalSettingsResult = { changes: [], warnings: [] };
  for (const platform of Object.values(PLATFORMS)) {
    try {
      result.changes.push(...[change(platform) ?? []].flat());
    } catch (error) {
      result.warnings.push(`The hooks for subfolders were not updated. ${errorMessage(error)}`);
    }
  }
  return result;
}

/** Call it once a plan is applied. */
export function syncLocalSettings({ scope, root }: InstallPlace): LocalSettingsResult {
  return forEachPlatform((platform) =>
    scope === "project" ? syncLocalHooks(platform, root) : undefined,
  );
}

/** Call it before an install is removed, so that a folder which only these files are in goes too. */
export function removeLocalSettings({ scope, root }: InstallPlace): LocalSettingsResult {
  return forEachPlatform((platform) =>
    scope === "project" ? removeLocalHooks(platform, root) : undefined,
  );
}
