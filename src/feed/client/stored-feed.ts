import type { Catalogue } from "../../model/catalogue-schema.ts";
import { InputError } from "../../system/errors.ts";
import { readCache } from "./cache.ts";
import { type Basis, type Merged, mergeCatalogues } from "./merge.ts";
import { feedFiles, type Subscription } from "./subscription.ts";

/** The built-in catalogue with the stored feed over it, and what to say about that. */
export interface StoredFeed extends Merged {
  source: string;
  notices: string[];
}

const UPDATE = "Run `abp-recipes feed update`.";

function sourceOf({ catalogue, bases }: Merged, feed: string, builtIn: string): string {
  const fed = catalogue.platforms.filter(({ id }) => bases[id] === "feed");
  if (fed.length === catalogue.platforms.length) return feed;
  if (fed.length > 0) {
    return `${feed} for ${fed.map(({ name }) => name).join(", ")}, and otherwise the ${builtIn}`;
  }
  const adds = Object.values(bases).some((it) => it === "older-feed" || it === "newer-runtime");
  return adds ? `${builtIn}, with additions from the ${feed}` : builtIn;
}

function noticesOnSubscription({ expiresAt, lastCheck }: Subscription, now: Date): string[] {
  if (lastCheck.refused === "lapsed") {
    return [
      "The feed subscription has lapsed. The last copy still answers, and installed rules are as they were.",
    ];
  }
  if (new Date(expiresAt) > now) return [];
  return [
    `The stored feed expired on ${expiresAt.slice(0, 10)}. It still answers, but may lack advisories. ${UPDATE}`,
  ];
}

function noticesOnMerge({ catalogue, bases, skipped }: Merged): string[] {
  const onBasis = (basis: Basis, say: (names: string) => string): string[] => {
    const names = catalogue.platforms.filter(({ id }) => bases[id] === basis).map((it) => it.name);
    return names.length > 0 ? [say(names.join(", "))] : [];
  };
  return [
    ...onBasis(
      "older-feed",
      (names) =>
        `For ${names}, the package's evidence is newer than the feed's, and answers. ${UPDATE}`,
    ),
    ...onBasis(
      "newer-runtime",
      (names) =>
        `The feed's evidence for ${names} was made with a newer runtime, so it does not count. Update abp-recipes.`,
    ),
    // A platform that this client lacks is no news to its user. `feed status` lists those too.
    ...skipped
      .filter(({ what, platform }) => what !== "evidence" && Object.hasOwn(bases, platform))
      .map(
        ({ what, id, reason }) =>
          `The feed's ${what} ${id} needs a newer abp-recipes and is skipped: ${reason}.`,
      ),
  ];
}

/** Reads the stored feed, with no network and no write. Throws when no copy of it is whole. */
export async function storedFeed(
  subscription: Subscription,
  builtIn: Catalogue,
  now: Date,
): Promise<StoredFeed> {
  const feed =
    readCache(subscription.digest) ??
    // Loaded only here, since jose and zod take longer to load than a whole `resolve`.
    (await (await import("./signed-copy.ts")).rereadFeed(subscription, builtIn));
  if (!feed) {
    throw new InputError(
      "The stored feed is missing or damaged. `abp-recipes feed update` fetches it again, and `feed remove` gives it up.",
      { file: feedFiles().signed },
    );
  }
  const merged = mergeCatalogues(builtIn, feed, subscription.platforms);
  const name = `feed at ${new URL(subscription.url).host} (sequence ${subscription.sequence}, ${feed.catalogue.date})`;
  return {
    ...merged,
    source: sourceOf(merged, name, `built-in catalogue of ${builtIn.date}`),
    notices: [...noticesOnSubscription(subscription, now), ...noticesOnMerge(merged)],
  };
}
