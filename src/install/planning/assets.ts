import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { ModFiles } from "../../platforms/placeholder.ts";
import { packageFile } from "../../system/package-files.ts";

/** The built files that an install copies. */
export interface Assets {
  runtime: string;
  /** Starts the runtime from V8's cache. */
  start: string;
  launcher: string;
  powerShellLauncher: string;
  /** A template, with `{{node}}` in place of the path to Node. */
  managedLauncher: string;
  mod: ModFiles;
}

export function readAssets(folder = packageFile("dist")): Assets {
  const read = (name: string): string => readFileSync(join(folder, name), "utf8");
  return {
    runtime: read("runtime.cjs"),
    start: read("start.cjs"),
    launcher: read("hook.sh"),
    powerShellLauncher: read("hook.ps1"),
    managedLauncher: read("managed-hook.sh"),
    mod: { entry: read("mod/register.js"), gate: read("mod/gate.js") },
  };
}
