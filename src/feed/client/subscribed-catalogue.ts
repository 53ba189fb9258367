import type { Catalogue } from "../../model/catalogue-schema.ts";
import { refuseToDropSkipped } from "./installed.ts";
import type { StoredFeed } from "./stored-feed.ts";
import { readStoredFeed } from "./stored-feed.ts";
import { readSubscription } from "./subscription.ts";

/** The stored feed over the built-in catalogue, or undefined with no subscription. */
export async function subscribedCatalogue(
  builtIn: Catalogue,
  toInstall: boolean,
): Promise<StoredFeed | undefined> {
  const subscription = readSubscription();
  if (!subscription) return undefined;
  const stored = await readStoredFeed(subscription, builtIn, new Date());
  if (toInstall) refuseToDropSkipped(stored);
  return stored;
}
