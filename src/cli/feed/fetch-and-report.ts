import { diffCatalogues } from "../../feed/client/news.ts";
import type { Subscription } from "../../feed/client/subscription.ts";
import { FeedRefusal } from "../../feed/refusal.ts";
import { builtInCatalogue } from "../../model/built-in-catalogue.ts";
import type { Catalogue } from "../../model/catalogue-schema.ts";
import { EXIT } from "../../system/exit-code.ts";
import { print, printJson, warn, wrap } from "../../system/output.ts";
import { activeCatalogue } from "../active-catalogue.ts";
import type { SharedFlags } from "../flags.ts";
import { projectChanges } from "./project-changes.ts";
import { changesText, newsText } from "./report-text.ts";

type FetchFeed = (context: { builtIn: Catalogue; now: Date }) => Promise<Subscription>;

/** The fields of a subscription that are safe to print. The licence key is left out. */
export function withoutSecrets(subscription: Subscription): object {
  const { url, publicKey, platforms, sequence, expiresAt, lastCheck } = subscription;
  return { url, publicKey, platforms, sequence, expiresAt, lastCheck };
}

function reportRefusal(
  { cause, message }: FeedRefusal,
  hadFeed: boolean,
  flags: SharedFlags,
): void {
  process.exitCode = EXIT.finding;
  if (flags.json) printJson({ updated: false, refused: { cause, message } });
  const kept = hadFeed
    ? "The stored feed and installed rules are as they were."
    : "Nothing was stored.";
  warn(...wrap(`refused (${cause}): ${message}`), kept);
}

/** Runs an add or an update, then prints what is new and what `install` would change. */
export async function fetchAndReport(
  fetchFeed: FetchFeed,
  earlier: Subscription | undefined,
  flags: SharedFlags,
): Promise<void> {
  const { catalogue: before } = await activeCatalogue();
  let subscription: Subscription;
  try {
    subscription = await fetchFeed({ builtIn: builtInCatalogue(), now: new Date() });
  } catch (error) {
    if (!(error instanceof FeedRefusal)) throw error;
    return reportRefusal(error, earlier !== undefined, flags);
  }
  const { catalogue: after, source, notices: catalogueNotices } = await activeCatalogue();
  const { sequence, expiresAt, publicKey, retiredKeys, lastCheck } = subscription;
  const updated = subscription.digest !== earlier?.digest;
  const news = diffCatalogues(before, after);
  const project = projectChanges(flags, { before, after });
  const keyRotated = earlier && retiredKeys.includes(earlier.publicKey);
  const notices = [
    ...(keyRotated
      ? [`The publisher's key has handed over to ${publicKey}, which is now the trusted one.`]
      : []),
    ...(lastCheck.message ? [`The server says: ${lastCheck.message}`] : []),
    ...catalogueNotices,
  ];

  for (const notice of notices) warn(...wrap(notice));
  if (flags.json) {
    const feed = withoutSecrets(subscription);
    printJson({ updated, refused: null, feed, source, notices, news, ...project });
    return;
  }
  print(
    `${updated ? "Took" : "Up to date at"} sequence ${sequence}, good until ${expiresAt.slice(0, 10)}.`,
    ...newsText(news),
    "",
    ...changesText(project),
  );
}
