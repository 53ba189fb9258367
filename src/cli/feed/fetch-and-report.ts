import { newsBetween } from "../../feed/client/news.ts";
import type { Subscription } from "../../feed/client/subscription.ts";
import { Refusal } from "../../feed/refusal.ts";
import { builtInCatalogue } from "../../model/built-in-catalogue.ts";
import type { Catalogue } from "../../model/catalogue-schema.ts";
import { EXIT } from "../../system/exit-code.ts";
import { print, printJson, warn, wrap } from "../../system/output.ts";
import { activeCatalogue } from "../active-catalogue.ts";
import type { SharedFlags } from "../flags.ts";
import { projectChanges } from "./project-changes.ts";
import { changesText, newsText } from "./report-text.ts";

type Take = (surroundings: { builtIn: Catalogue; now: Date }) => Promise<Subscription>;

/** What may be shown of a subscription: all but its licence. */
export function publicPart(subscription: Subscription): object {
  const { url, publicKey, platforms, sequence, expiresAt, lastCheck } = subscription;
  return { url, publicKey, platforms, sequence, expiresAt, lastCheck };
}

function reportRefusal({ cause, message }: Refusal, hadFeed: boolean, flags: SharedFlags): void {
  process.exitCode = EXIT.finding;
  if (flags.json) printJson({ updated: false, refused: { cause, message } });
  const kept = hadFeed
    ? "The stored feed and installed rules are as they were."
    : "Nothing was stored.";
  warn(...wrap(`refused (${cause}): ${message}`), kept);
}

/** Runs an add or an update, and tells what it brought and what `install` would make of it. */
export async function fetchAndReport(
  take: Take,
  earlier: Subscription | undefined,
  flags: SharedFlags,
): Promise<void> {
  const { catalogue: before } = await activeCatalogue();
  let subscription: Subscription;
  try {
    subscription = await take({ builtIn: builtInCatalogue(), now: new Date() });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return reportRefusal(error, earlier !== undefined, flags);
  }
  const { catalogue: after, source, notices: standing } = await activeCatalogue();
  const { sequence, expiresAt, publicKey, retiredKeys, lastCheck } = subscription;
  const updated = subscription.digest !== earlier?.digest;
  const news = newsBetween(before, after);
  const project = await projectChanges(flags, { before, after });
  const handedOver = earlier && retiredKeys.includes(earlier.publicKey);
  const notices = [
    ...(handedOver
      ? [`The publisher's key has handed over to ${publicKey}, which is now the trusted one.`]
      : []),
    ...(lastCheck.message ? [`The server says: ${lastCheck.message}`] : []),
    ...standing,
  ];

  for (const notice of notices) warn(...wrap(notice));
  if (flags.json) {
    const feed = publicPart(subscription);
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
