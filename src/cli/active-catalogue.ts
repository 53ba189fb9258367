import { refuseToDropSkipped } from "../feed/client/installed.ts";
import { readStoredFeed } from "../feed/client/stored-feed.ts";
import { readSubscription } from "../feed/client/subscription.ts";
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

async function fromFeed(
  builtIn: Catalogue,
  toInstall: boolean,
): Promise<ActiveCatalogue | undefined> {
  const subscription = readSubscription();
  if (!subscription) return undefined;
  const stored = await readStoredFeed(subscription, builtIn, new Date());
  if (toInstall) refuseToDropSkipped(stored);
  return stored;
}

/**
 * The catalogue that commands use: the stored feed merged over the built-in one. An unreadable feed
 * gives a notice, but throws with `toInstall`, since installing without it could weaken a rule.
 */
export async function activeCatalogue({ toInstall = false } = {}): Promise<ActiveCatalogue> {
  const catalogue = builtInCatalogue();
  const builtIn = { catalogue, source: `built-in catalogue of ${catalogue.date}`, notices: [] };
  try {
    return (await fromFeed(catalogue, toInstall)) ?? builtIn;
  } catch (error) {
    if (toInstall || !(error instanceof InputError)) throw error;
    return { ...builtIn, notices: [error.message] };
  }
}
