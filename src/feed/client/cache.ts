import { readFileSync } from "node:fs";
import manifest from "../../../package.json" with { type: "json" };
import { writeAtomically } from "../../system/atomic-write.ts";
import { feedDigest } from "../digest.ts";
import type { ReadableFeed } from "./readable.ts";
import { feedFiles } from "./subscription.ts";

// The first line ties the rest to one document and to the client that read it, and shows damage.
const sealOf = (json: string, digest: string): string =>
  `1 ${manifest.version} ${feedDigest(digest + json)}`;

/** What this client made of the document with this digest, unless the cache is stale or damaged. */
export function readCache(digest: string): ReadableFeed | undefined {
  try {
    const [seal, json = ""] = readFileSync(feedFiles().cache, "utf8").split("\n");
    return seal === sealOf(json, digest) ? JSON.parse(json) : undefined;
  } catch {
    return undefined;
  }
}

/** Spares every later command the signature check and the validation. */
export function writeCache(digest: string, feed: ReadableFeed): void {
  const json = JSON.stringify(feed);
  try {
    writeAtomically(feedFiles().cache, `${sealOf(json, digest)}\n${json}\n`, "private");
  } catch {
    // Without a cache the signed copy answers, only more slowly.
  }
}
