import { readFileSync } from "node:fs";
import type { Catalogue } from "../../model/catalogue-schema.ts";
import { type VerifiedFeed, verifySignature } from "../verify.ts";
import { feedFiles } from "./files.ts";
import { parseFeedCatalogue, type ReadableFeed } from "./readable.ts";
import type { Subscription } from "./subscription.ts";

/**
 * The stored document, unless its signature fails or it was replaced by an older one. It may have
 * expired.
 */
export async function readSignedCopy(
  subscription: Pick<Subscription, "publicKey" | "sequence">,
): Promise<VerifiedFeed | undefined> {
  try {
    const signed = readFileSync(feedFiles().signed, "utf8");
    const verified = await verifySignature(signed, subscription.publicKey);
    return verified.document.sequence >= subscription.sequence ? verified : undefined;
  } catch {
    return undefined;
  }
}

/** Verifies and parses the signed copy, bypassing the cache. */
export async function parseSignedCopy(
  subscription: Subscription,
  builtIn: Catalogue,
): Promise<ReadableFeed | undefined> {
  const copy = await readSignedCopy(subscription);
  return copy && parseFeedCatalogue(copy.document.catalogue, builtIn);
}
