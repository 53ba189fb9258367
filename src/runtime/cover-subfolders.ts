import { relative } from "node:path";
import { PLATFORMS } from "../platforms/platforms.ts";
import { syncLocalHooks } from "../platforms/settings/local-hooks.ts";
import { tryOrUndefined } from "../system/try-or-undefined.ts";
import type { HookContext } from "./hook-context.ts";

/**
 * Keeps this clone's copy of the hooks current, and returns what to tell the person when it is first
 * made. A teammate runs no `install`, so a hook has to do it.
 */
export function coverSubfolders({ platform, projectRoot }: HookContext): string | undefined {
  // `doctor` reports a personal settings file that cannot be read or written.
  const change = tryOrUndefined(() => syncLocalHooks(PLATFORMS[platform], projectRoot));
  if (change?.action !== "added") return undefined;
  return `abp-recipes copied this project's hooks into ${relative(projectRoot, change.file)}, so that its rules hold in every subfolder. That file stays out of git, and the copy does nothing where there is no install.`;
}
