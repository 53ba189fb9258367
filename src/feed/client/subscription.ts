import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { writeAtomically } from "../../system/atomic-write.ts";
import { InputError } from "../../system/errors.ts";
import { isObject, stringAt } from "../../system/json.ts";
import { cacheFolder, configFolder, stateFolder } from "../../system/user-folders.ts";
import type { RefusalCause } from "../refusal.ts";

/** How the last `feed add` or `feed update` went. */
export interface LastCheck {
  at: string;
  refused: RefusalCause | null;
  /** The reason for a refusal, or a notice from the server. */
  message: string | null;
}

/** What a subscriber has chosen, and the newest document that they have taken. */
export interface Subscription {
  schema: 1;
  url: string;
  licence: string;
  publicKey: string;
  /** Keys that have handed over, and are never trusted again. */
  retiredKeys: string[];
  /** Null for every platform. */
  platforms: string[] | null;
  sequence: number;
  digest: string;
  expiresAt: string;
  lastCheck: LastCheck;
}

/** The signed copy is state, not cache: after a lapse it cannot be fetched again. */
export const feedFiles = (): { subscription: string; signed: string; cache: string } => ({
  subscription: join(configFolder(), "feed.json"),
  signed: join(stateFolder(), "feed.jws"),
  cache: join(cacheFolder(), "feed-catalogue"),
});

// Checked by hand, because `resolve` reads this and zod is slow to load.
function isSubscription(json: unknown): json is Subscription {
  const texts = ["url", "licence", "publicKey", "digest", "expiresAt"];
  return (
    isObject(json) &&
    json.schema === 1 &&
    texts.every((key) => stringAt(json, key)) &&
    URL.canParse(`${json.url}`) &&
    Number.isInteger(json.sequence) &&
    Array.isArray(json.retiredKeys) &&
    (json.platforms === null || Array.isArray(json.platforms)) &&
    stringAt(json.lastCheck, "at") !== undefined
  );
}

/** The stored subscription, if there is one. No error quotes the file: it holds the licence. */
export function readSubscription(): Subscription | undefined {
  const file = feedFiles().subscription;
  let json: unknown;
  try {
    json = JSON.parse(readFileSync(file, "utf8"));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ENOENT" || code === "ENOTDIR") return undefined;
  }
  if (isSubscription(json)) return json;
  throw new InputError(
    isObject(json) && Number(json.schema) > 1
      ? "A newer abp-recipes wrote this feed subscription. Update abp-recipes."
      : "The feed subscription cannot be read. Run `abp-recipes feed add` again, or `feed remove`.",
    { file },
  );
}

export function writeSubscription(subscription: Subscription): void {
  writeAtomically(
    feedFiles().subscription,
    `${JSON.stringify(subscription, null, 2)}\n`,
    "private",
  );
}

/** Forgets the licence, the key and the stored feed. Says whether there were any. */
export function removeSubscription(): boolean {
  const present = Object.values(feedFiles()).filter((file) => existsSync(file));
  for (const file of present) rmSync(file);
  return present.length > 0;
}
