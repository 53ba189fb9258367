import { readFileSync } from "node:fs";
import manifest from "../../../package.json" with { type: "json" };
import { writeAtomically } from "../../system/atomic-write.ts";
import { tryParseJson } from "../../system/json.ts";
import { tryOrUndefined } from "../../system/try-or-undefined.ts";
import { feedDigest } from "../digest.ts";
import { feedFiles } from "./files.ts";
import type { ReadableFeed } from "./readable.ts";

// The cache's first line: format, client version and checksum. It stops matching if the signed
// document or the client changes, or if the file is damaged.
const cacheHeader = (json: string, digest: string): string =>
  `1 ${manifest.version} ${feedDigest(digest + json)}`;

/** The cached parse of the document with this digest, or undefined if it is stale or damaged. */
export function readCache(digest: string): ReadableFeed | undefined {
  const text = tryOrUndefined(() => readFileSync(feedFiles().cache, "utf8")) ?? "";
  const [header, json = ""] = text.split("\n");
  if (header !== cacheHeader(json, digest)) return undefined;
  return tryParseJson(json) as ReadableFeed | undefined;
}

/** Caches the parsed feed, so that later commands skip the signature check and the validation. */
export function writeCache(digest: string, feed: ReadableFeed): void {
  const json = JSON.stringify(feed);
  try {
    writeAtomically(feedFiles().cache, `${cacheHeader(json, digest)}\n${json}\n`, "private");
  } catch {
    // The cache is optional: without it, commands read the signed copy, which is slower.
  }
}
