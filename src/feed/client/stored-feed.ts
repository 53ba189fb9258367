import type { Catalogue } from "../../model/catalogue-schema.ts";
import { InputError } from "../../system/errors.ts";
import { readCache } from "./cache.ts";
import { feedFiles } from "./files.ts";
import { type Basis, type MergedCatalogue, mergeCatalogues } from "./merge.ts";
import { parseSignedCopy } from "./signed-copy.ts";
import type { Subscription } from "./subscription.ts";

/** The merged catalogue, with a description of its source and notices for the user. */
export interface StoredFeed extends MergedCatalogue {
  source: string;
  notices: string[];
}

const UPDATE_HINT = "Run `abp-recipes feed update`.";

function describeSource(
  { catalogue, bases }: MergedCatalogue,
  feed: string,
  builtIn: string,
): string {
  const feedPlatforms = catalogue.platforms.filter(({ id }) => bases[id] === "feed");
  if (feedPlatforms.length === catalogue.platforms.length) return feed;
  if (feedPlatforms.length > 0) {
    return `${feed} for ${feedPlatforms.map(({ name }) => name).join(", ")}, and otherwise the ${builtIn}`;
  }
  const hasAdditions = Object.values(bases).some(
    (it) => it === "older-feed" || it === "newer-runtime",
  );
  return hasAdditions ? `${builtIn}, with additions from the ${feed}` : builtIn;
}

function subscriptionNotices({ expiresAt, lastCheck }: Subscription, now: Date): string[] {
  if (lastCheck.refused === "lapsed") {
    return [
      "The feed subscription has lapsed. The last copy still answers, and installed rules are as they were.",
    ];
  }
  if (new Date(expiresAt) > now) return [];
  return [
    `The stored feed expired on ${expiresAt.slice(0, 10)}. It still answers, but may lack advisories. ${UPDATE_HINT}`,
  ];
}

function mergeNotices({ catalogue, bases, skipped }: MergedCatalogue): string[] {
  const noticeForBasis = (basis: Basis, format: (names: string) => string): string[] => {
    const names = catalogue.platforms.filter(({ id }) => bases[id] === basis).map((it) => it.name);
    return names.length > 0 ? [format(names.join(", "))] : [];
  };
  return [
    ...noticeForBasis(
      "older-feed",
      (names) =>
        `For ${names}, the package's evidence is newer than the feed's, and answers. ${UPDATE_HINT}`,
    ),
    ...noticeForBasis(
      "newer-runtime",
      (names) =>
        `The feed's evidence for ${names} was made with a newer runtime, so it does not count. Update abp-recipes.`,
    ),
    // Entries for platforms that this client lacks get no notice. `feed status` lists them.
    ...skipped
      .filter(({ what, platform }) => what !== "evidence" && Object.hasOwn(bases, platform))
      .map(
        ({ what, id, reason }) =>
          `The feed's ${what} ${id} needs a newer abp-recipes and is skipped: ${reason}.`,
      ),
  ];
}

/** Reads the stored feed, with no network access or writes. Throws if no copy is intact. */
export async function readStoredFeed(
  subscription: Subscription,
  builtIn: Catalogue,
  now: Date,
): Promise<StoredFeed> {
  const feed = readCache(subscription.digest) ?? (await parseSignedCopy(subscription, builtIn));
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
    source: describeSource(merged, name, `built-in catalogue of ${builtIn.date}`),
    notices: [...subscriptionNotices(subscription, now), ...mergeNotices(merged)],
  };
}
