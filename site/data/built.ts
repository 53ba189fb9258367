import { compileCatalogue } from "../../src/lab/catalogue/compile.ts";
import { readAllEvidence } from "../../src/lab/catalogue/evidence.ts";
import type { CataloguePlatform } from "../../src/model/catalogue-schema.ts";
import type { Evidence } from "../../src/model/evidence-schema.ts";
import type { PlatformId } from "../../src/model/ids.ts";
import { sha256 } from "../../src/system/hash.ts";
import { pack } from "./pack.ts";

// Astro runs this from a bundle, so the checkout is the working directory, not this file's.
const root = process.cwd();

/** The catalogue that every page is built from. */
export const catalogue = compileCatalogue(root);

/** The platforms that have a recipe. The first is the one that a new visitor sees. */
export const platforms = catalogue.platforms.filter(({ id }) =>
  catalogue.recipes.some((recipe) => recipe.platform === id),
) as [CataloguePlatform, ...CataloguePlatform[]];

/** The catalogue as the browser gets it. */
export const packed = JSON.stringify(pack(catalogue));

/**
 * A content hash for the packed catalogue's URL, so that a cached copy is never used with newer
 * pages.
 */
export const packedDigest = sha256(packed).slice(0, 10);

const evidence = new Map<PlatformId, Evidence[]>();

/** A platform's evidence files, oldest release first. */
export function platformEvidence(platform: PlatformId): Evidence[] {
  const files = evidence.get(platform) ?? readAllEvidence(root, platform);
  evidence.set(platform, files);
  return files;
}
