import { existsSync } from "node:fs";
import { join } from "node:path";
import { detectIndent } from "../system/json-format.ts";
import { readRegularFile } from "../system/regular-files.ts";
import { tryOrUndefined } from "../system/try-or-undefined.ts";

/** How a project formats its files, as far as ours must follow it. */
export interface ProjectStyle {
  /** For a settings file that we create. */
  jsonIndent?: string;
  usesBiome?: boolean;
}

const BIOME_CONFIGS = ["biome.json", "biome.jsonc"];
/** The files that a project's formatter is sure to have met, the surest first. */
const FORMATTED = [...BIOME_CONFIGS, "package.json", "tsconfig.json", "deno.json"];

export function readProjectStyle(root: string): ProjectStyle {
  const indents = FORMATTED.map((name) =>
    tryOrUndefined(() => detectIndent(readRegularFile(join(root, name)).toString())),
  );
  return {
    jsonIndent: indents.find(Boolean),
    usesBiome: BIOME_CONFIGS.some((name) => existsSync(join(root, name))),
  };
}
