import { builtInCatalogue } from "../catalogue/built-in.ts";
import type { Catalogue } from "../catalogue/catalogue-schema.ts";

export interface ActiveCatalogue {
  catalogue: Catalogue;
  /** Which catalogue answers, in a few words. */
  source: string;
  /** What the person should know of it. */
  notices: string[];
}

/** The catalogue that the commands answer from. */
export async function activeCatalogue(): Promise<ActiveCatalogue> {
  const catalogue = builtInCatalogue();
  return { catalogue, source: `built-in catalogue of ${catalogue.date}`, notices: [] };
}
