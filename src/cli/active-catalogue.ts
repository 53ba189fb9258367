import { readSubscription } from "../feed/client/subscription.ts";
import { builtInCatalogue } from "../model/built-in-catalogue.ts";
import type { Catalogue } from "../model/catalogue-schema.ts";
import { InputError } from "../system/errors.ts";

export interface ActiveCatalogue {
  catalogue: Catalogue;
  /** Which catalogue answers, in a few words. */
  source: string;
  /** What the person should know of it. */
  notices: string[];
}

async function fromFeed(
  builtIn: Catalogue,
  toInstall: boolean,
): Promise<ActiveCatalogue | undefined> {
  const subscription = readSubscription();
  if (!subscription) return undefined;
  const { storedFeed } = await import("../feed/client/stored-feed.ts");
  const stored = await storedFeed(subscription, builtIn, new Date());
  if (toInstall) {
    const { refuseToDropSkipped } = await import("../feed/client/installed.ts");
    refuseToDropSkipped(stored);
  }
  return stored;
}

/**
 * The catalogue that the commands answer from: the stored feed over the built-in one.
 * A feed that cannot be read is a notice, but an error `toInstall`, which could weaken a rule.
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
