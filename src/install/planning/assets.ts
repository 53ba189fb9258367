import { readFileSync } from "node:fs";
import { join } from "node:path";
import { packageFile } from "../../system/package-files.ts";

/** The built files that an install copies. */
export interface Assets {
  runtime: string;
  launcher: string;
}

export function readAssets(folder = packageFile("dist")): Assets {
  const read = (name: string): string => readFileSync(join(folder, name), "utf8");
  return { runtime: read("runtime.cjs"), launcher: read("hook.sh") };
}
