import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";

/** The settings files below a platform's managed folder, relative to it. */
export function managedSettingsOf(folder: string | undefined): string[] {
  if (!folder || !existsSync(folder)) return [];
  return readdirSync(folder, { recursive: true, encoding: "utf8" }).filter(
    (path) => /^managed-settings.*\.json$/.test(path) && statSync(join(folder, path)).isFile(),
  );
}
