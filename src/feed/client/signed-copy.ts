import { readFileSync } from "node:fs";
import type { Catalogue } from "../../model/catalogue-schema.ts";
import { type Verified, verifySignature } from "../verify.ts";
import { type ReadableFeed, readableFeed } from "./readable.ts";
import { feedFiles, type Subscription } from "./subscription.ts";

/** The stored document, if it is whole and not an older one put back. It may have expired. */
export async function signedCopy(
  subscription: Pick<Subscription, "publicKey" | "sequence">,
): Promise<Verified | undefined> {
  try {
    const signed = readFileSync(feedFiles().signed, "utf8");
    const verified = await verifySignature(signed, subscription.publicKey);
    return verified.document.sequence >= subscription.sequence ? verified : undefined;
  } catch {
    return undefined;
  }
}

/** The stored feed, read afresh from its signed copy. */
export async function rereadFeed(
  subscription: Subscription,
  builtIn: Catalogue,
): Promise<ReadableFeed | undefined> {
  const copy = await signedCopy(subscription);
  return copy && readableFeed(copy.document.catalogue, builtIn);
}
