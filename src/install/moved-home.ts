import { join, resolve } from "node:path";
import type { Platform } from "../platforms/platform.ts";
import { resolveLinks } from "../system/disk.ts";
import { InputError } from "../system/errors.ts";

/** Throws if the environment has a CLI read its user settings from where we do not write them. */
export function refuseMovedHome(platform: Platform, home: string, env: NodeJS.ProcessEnv): void {
  const { homeVariable: variable, layouts } = platform.config;
  const value = variable && env[variable.name];
  if (!value || !layouts.user) return;
  const usual = join(home, layouts.user.folder);
  const read = resolve(value, variable.replaces === "home" ? layouts.user.folder : "");
  if (resolveLinks(read) === resolveLinks(usual)) return;
  throw new InputError(
    `${variable.name} makes ${platform.name} read ${read}, so an install in ${usual} would do nothing. Unset it, make one folder a link to the other, or use --scope project.`,
  );
}
