import { existsSync } from "node:fs";
import { feedFiles } from "../feed/client/files.ts";
import { builtInCatalogue } from "../model/built-in-catalogue.ts";
import type { Catalogue } from "../model/catalogue-schema.ts";
import { InputError } from "../system/errors.ts";

export interface ActiveCatalogue {
  catalogue: Catalogue;
  /** A short description of where the catalogue came from. */
  source: string;
  /** Warnings about the catalogue to show to the user. */
  notices: string[];
}

/**
 * The catalogue that commands use: the stored feed merged over the built-in one. An unreadable feed
 * gives a notice, but throws with `toInstall`, since installing without it could weaken a rule.
 */
export async function activeCatalogue({ toInstall = false } = {}): Promise<ActiveCatalogue> {
  const catalogue = builtInCatalogue();
  const builtIn = { catalogue, source: `built-in catalogue of ${catalogue.date}`, notices: [] };
  if (!existsSync(feedFiles().subscription)) return builtIn;
  // Loaded on demand: zod and jose take as long to load as Node takes to start.
  const { subscribedCatalogue } = await import("../feed/client/subscribed-catalogue.ts");
  try {
    return (await subscribedCatalogue(catalogue, toInstall)) ?? builtIn;
  } catch (error) {
    if (toInstall || !(error instanceof InputError)) throw error;
    return { ...builtIn, notices: [error.message] };
  }
}
