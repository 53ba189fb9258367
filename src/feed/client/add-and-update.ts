import type { Catalogue } from "../../model/catalogue-schema.ts";
import { writeAtomically } from "../../system/atomic-write.ts";
import { Refusal } from "../refusal.ts";
import { checkFreshness, verifySignature } from "../verify.ts";
import { writeCache } from "./cache.ts";
import { download } from "./download.ts";
import { readableFeed } from "./readable.ts";
import { signedCopy } from "./signed-copy.ts";
import {
  feedFiles,
  readSubscription,
  type Subscription,
  writeSubscription,
} from "./subscription.ts";

/** What `feed add` is told. */
export type Choices = Pick<Subscription, "url" | "licence" | "publicKey" | "platforms">;

interface Surroundings {
  builtIn: Catalogue;
  now: Date;
}

/** Fetches, checks, and only then stores. `seen` is the subscription that it must not go back on. */
async function take(
  choices: Choices,
  seen: Subscription | undefined,
  { builtIn, now, licence = choices.licence }: Surroundings & { licence?: string },
): Promise<Subscription> {
  const trustedKey = seen?.publicKey ?? choices.publicKey;
  const copy = seen && (await signedCopy(seen));
  const { signed, notice } = await download({ url: choices.url, licence, have: copy?.digest });
  const verified =
    signed === undefined && copy ? copy : await verifySignature(signed ?? "", trustedKey);
  // Also after a 304, or a server could hold a subscriber on an old feed for ever.
  checkFreshness(verified, seen, now);

  const { document, digest } = verified;
  const subscription: Subscription = {
    schema: 1,
    url: choices.url,
    licence: choices.licence,
    publicKey: verified.publicKey,
    retiredKeys: [...(seen?.retiredKeys ?? []), ...verified.retiredKeys],
    platforms: choices.platforms,
    sequence: document.sequence,
    digest,
    expiresAt: document.expiresAt,
    lastCheck: { at: now.toISOString(), refused: null, message: notice },
  };
  const readable = readableFeed(document.catalogue, builtIn);
  // The subscription goes last: after a crash in between, it accepts the newer copy.
  if (signed !== undefined) writeAtomically(feedFiles().signed, signed, "private");
  writeCache(digest, readable);
  writeSubscription(subscription);
  return subscription;
}

/** Subscribes, in place of `before`. A refusal stores nothing. */
export function addFeed(
  choices: Choices,
  before: Subscription | undefined,
  surroundings: Surroundings,
): Promise<Subscription> {
  // A new licence or address for the same publisher revives neither an old feed nor a retired key.
  const knownKeys = before ? [before.publicKey, ...before.retiredKeys] : [];
  return take(choices, knownKeys.includes(choices.publicKey) ? before : undefined, surroundings);
}

/** Takes the newest feed, with another `licence` if one is given. A refusal is only noted. */
export async function updateFeed(
  subscription: Subscription,
  surroundings: Surroundings & { licence?: string },
): Promise<Subscription> {
  try {
    return await take(subscription, subscription, surroundings);
  } catch (error) {
    // Read again: another command may have moved it on while this one waited for the server.
    const current = readSubscription();
    if (current && error instanceof Refusal) {
      const at = surroundings.now.toISOString();
      const lastCheck = { at, refused: error.cause, message: error.message };
      writeSubscription({ ...current, lastCheck });
    }
    throw error;
  }
}
