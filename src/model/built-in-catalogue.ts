import { readFileSync } from "node:fs";
import { packageFile } from "../system/package-files.ts";
import type { Catalogue } from "./catalogue-schema.ts";

/** The catalogue that ships in the package. The build validated it. */
export function builtInCatalogue(): Catalogue {
  return JSON.parse(readFileSync(packageFile("dist", "catalogue.json"), "utf8"));
}
