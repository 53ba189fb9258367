import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { parse } from "yaml";
import { type Pack, packSchema } from "../../model/catalogue-schema.ts";
import { validate } from "../../system/validate.ts";

/** Reads `packs/` below `root`. A pack's name is its file's. */
export function readPacks(root: string): Pack[] {
  if (!existsSync(join(root, "packs"))) return [];
  return readdirSync(join(root, "packs"))
    .sort()
    .map((name) => {
      const file = `packs/${name}`;
      const source = readFileSync(join(root, file), "utf8").replaceAll("\r\n", "\n");
      const [, matter = "", text] = /^---\n(.*?)\n---\n+(.*)$/s.exec(source) ?? [];
      return validate(packSchema, { ...parse(matter), id: basename(name, ".md"), text }, file);
    });
}
