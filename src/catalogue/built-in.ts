import { readFileSync } from "node:fs";
import { packageFile } from "../system/package-files.ts";
import type { Catalogue } from "./catalogue-schema.ts";

/** The catalogue that ships in the package. It was validated when it was built. */
export function builtInCatalogue(): Catalogue {
  return JSON.parse(readFileSync(packageFile("dist", "catalogue.json"), "utf8"));
}
