import type { Catalogue } from "../../model/catalogue-schema.ts";
import { writeAtomically } from "../../system/atomic-write.ts";
import { FeedRefusal } from "../refusal.ts";
import { checkFreshness, verifySignature } from "../verify.ts";
import { writeCache } from "./cache.ts";
import { download } from "./download.ts";
import { feedFiles } from "./files.ts";
import { parseFeedCatalogue } from "./readable.ts";
import { readSignedCopy } from "./signed-copy.ts";
import { readSubscription, type Subscription, writeSubscription } from "./subscription.ts";

/** The options of `feed add`. */
export type FeedOptions = Pick<Subscription, "url" | "licence" | "publicKey" | "platforms">;

interface FetchContext {
  builtIn: Catalogue;
  now: Date;
}

/** Downloads and verifies the feed, then stores it. Refuses one that is older than `previous`. */
async function fetchAndStore(
  options: FeedOptions,
  previous: Subscription | undefined,
  { builtIn, now, licence = options.licence }: FetchContext & { licence?: string },
): Promise<Subscription> {
  const trustedKey = previous?.publicKey ?? options.publicKey;
  const copy = previous && (await readSignedCopy(previous));
  const { signed, notice } = await download({
    url: options.url,
    licence,
    cachedDigest: copy?.digest,
  });
  const verified =
    signed === undefined && copy ? copy : await verifySignature(signed ?? "", trustedKey);
  // Checked after a 304 too, or a server could keep a subscriber on an old feed for ever.
  checkFreshness(verified, previous, now);

  const { document, digest } = verified;
  const subscription: Subscription = {
    schema: 1,
    url: options.url,
    licence: options.licence,
    publicKey: verified.publicKey,
    retiredKeys: [...(previous?.retiredKeys ?? []), ...verified.retiredKeys],
    platforms: options.platforms,
    sequence: document.sequence,
    digest,
    expiresAt: document.expiresAt,
    lastCheck: { at: now.toISOString(), refused: null, message: notice },
  };
  const readable = parseFeedCatalogue(document.catalogue, builtIn);
  // The subscription is written last: after a crash before that, the old subscription still accepts
  // the newer copy.
  if (signed !== undefined) writeAtomically(feedFiles().signed, signed, "private");
  writeCache(digest, readable);
  writeSubscription(subscription);
  return subscription;
}

/** Subscribes, replacing the subscription `before`. If the feed is refused, nothing is stored. */
export function addFeed(
  options: FeedOptions,
  before: Subscription | undefined,
  context: FetchContext,
): Promise<Subscription> {
  // For the same publisher, keep the stored sequence and keys, so that a new licence or address
  // cannot bring back an older feed or a retired key.
  const knownKeys = before ? [before.publicKey, ...before.retiredKeys] : [];
  return fetchAndStore(
    options,
    knownKeys.includes(options.publicKey) ? before : undefined,
    context,
  );
}

/**
 * Fetches the newest feed, with `licence` instead of the stored one if it is given. A refusal
 * changes only `lastCheck`, and is rethrown.
 */
export async function updateFeed(
  subscription: Subscription,
  context: FetchContext & { licence?: string },
): Promise<Subscription> {
  try {
    return await fetchAndStore(subscription, subscription, context);
  } catch (error) {
    // Read it again: another command may have updated it during the download.
    const current = readSubscription();
    if (current && error instanceof FeedRefusal) {
      const at = context.now.toISOString();
      const lastCheck = { at, refused: error.cause, message: error.message };
      writeSubscription({ ...current, lastCheck });
    }
    throw error;
  }
}
