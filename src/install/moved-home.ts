import { join, resolve } from "node:path";
import type { Platform } from "../platforms/platform.ts";
import { resolveLinks } from "../system/disk.ts";
import { InputError } from "../system/errors.ts";

/**
 * Throws if an environment variable makes the CLI read user settings from a folder that we do not
 * write.
 */
export function refuseMovedHome(platform: Platform, home: string, env: NodeJS.ProcessEnv): void {
  const { homeVariable: variable, layouts } = platform.config;
  const value = variable && env[variable.name];
  if (!value || !layouts.user) return;
  const usual = join(home, layouts.user.folder);
  const actual = resolve(value, variable.replaces === "home" ? layouts.user.folder : "");
  if (resolveLinks(actual) === resolveLinks(usual)) return;
  throw new InputError(
    `${variable.name} makes ${platform.name} read ${actual}, so an install in ${usual} would do nothing. Unset it, make one folder a link to the other, or use --scope project.`,
  );
}
