import { join } from "node:path";
import { detectIndent } from "../system/json-format.ts";
import { readRegularFile } from "../system/regular-files.ts";
import { tryOrUndefined } from "../system/try-or-undefined.ts";

/** The files that a project's formatter is sure to have met, the surest first. */
const FORMATTED = ["biome.json", "biome.jsonc", "package.json", "tsconfig.json", "deno.json"];

/** The indent of the project's own JSON files, for a settings file that we create. */
export function findJsonIndent(root: string): string | undefined {
  return FORMATTED.map((name) =>
    tryOrUndefined(() => detectIndent(readRegularFile(join(root, name)).toString())),
  ).find(Boolean);
}
