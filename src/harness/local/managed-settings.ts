import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Platform } from "../../platforms/platform.ts";

/** The settings files in a platform's managed folder, relative to it. */
export function listManagedSettings({ config }: Platform, folder: string | undefined): string[] {
  if (!folder || !existsSync(folder)) return [];
  return readdirSync(folder, { recursive: true, encoding: "utf8" }).filter(
    (path) => config.managedSettings?.test(path) && statSync(join(folder, path)).isFile(),
  );
}
