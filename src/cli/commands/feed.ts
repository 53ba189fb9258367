import type { Command } from "commander";
import { addFeed, updateFeed } from "../../feed/client/add-and-update.ts";
import { parseFeedUrl } from "../../feed/client/download.ts";
import { readStoredFeed } from "../../feed/client/stored-feed.ts";
import {
  readSubscription,
  removeSubscription,
  type Subscription,
} from "../../feed/client/subscription.ts";
import { parsePublicKey } from "../../feed/public-key.ts";
import { builtInCatalogue } from "../../model/built-in-catalogue.ts";
import { PLATFORM_IDS } from "../../model/ids.ts";
import { InputError } from "../../system/errors.ts";
import { EXIT } from "../../system/exit-code.ts";
import { print, printJson, warn, wrap } from "../../system/output.ts";
import { activeCatalogue } from "../active-catalogue.ts";
import { askLicence, licenceFromEnvironment } from "../feed/ask-licence.ts";
import { fetchAndReport, withoutSecrets } from "../feed/fetch-and-report.ts";
import { statusText } from "../feed/report-text.ts";
import { oneOf, type SharedFlags, withFlags } from "../flags.ts";

const HOW_TO_ADD = "To subscribe: abp-recipes feed add URL --key PUBLIC_KEY";

interface AddFlags extends SharedFlags {
  key: string;
  platforms?: string[];
}

function parsePlatforms(text: string): string[] {
  return text.split(",").map((name) => oneOf("platform", PLATFORM_IDS)(name.trim()));
}

/** `add` and `remove` are how a user repairs a damaged subscription, so read errors are ignored. */
function subscriptionIfReadable(): Subscription | undefined {
  try {
    return readSubscription();
  } catch {
    return undefined;
  }
}

async function add(address: string, flags: AddFlags): Promise<void> {
  const choices = {
    url: parseFeedUrl(address).href,
    publicKey: parsePublicKey(flags.key),
    platforms: flags.platforms ?? null,
    licence: await askLicence(),
  };
  const earlier = subscriptionIfReadable();
  await fetchAndReport((context) => addFeed(choices, earlier, context), earlier, flags);
}

async function update(flags: SharedFlags): Promise<void> {
  const earlier = readSubscription();
  if (!earlier) throw new InputError(`There is no feed. ${HOW_TO_ADD}`);
  const licence = licenceFromEnvironment();
  await fetchAndReport((context) => updateFeed(earlier, { ...context, licence }), earlier, flags);
}

async function status(flags: SharedFlags): Promise<void> {
  const subscription = readSubscription();
  const { source, notices } = await activeCatalogue();
  if (!subscription) {
    if (flags.json) printJson({ feed: null, source, notices });
    else print(`There is no feed. The ${source} answers.`, HOW_TO_ADD);
    return;
  }
  const now = new Date();
  // A damaged copy is already reported in `notices`.
  const stored = await readStoredFeed(subscription, builtInCatalogue(), now).catch(() => undefined);
  const copy = stored
    ? new Date(subscription.expiresAt) > now
      ? "current"
      : "expired"
    : "damaged";
  if (copy !== "current" || subscription.lastCheck.refused) process.exitCode = EXIT.finding;

  for (const notice of notices) warn(...wrap(notice));
  if (flags.json) {
    const { bases: answers = {}, skipped = [] } = stored ?? {};
    printJson({ feed: withoutSecrets(subscription), copy, source, notices, answers, skipped });
  } else {
    print(...statusText(subscription, stored));
  }
}

function remove(flags: SharedFlags): void {
  const removed = removeSubscription();
  if (flags.json) printJson({ removed });
  else if (!removed) print("There is no feed to remove.");
  else {
    print(
      ...wrap(
        "Removed the feed and its licence key. Installed rules stay until the next `install`, which uses the built-in catalogue. This cancels no payment.",
      ),
    );
  }
}

export function define(command: Command): void {
  withFlags(command.command("add <url>"), "json")
    .description("subscribe, with the licence key from ABP_FEED_TOKEN or a prompt")
    .requiredOption("--key <public-key>", "the publisher's Ed25519 public key, in base64url")
    .option("--platforms <ids>", `take only some of: ${PLATFORM_IDS.join(", ")}`, parsePlatforms)
    .action(add);
  withFlags(command.command("update"), "versions", "policy", "scope", "allow", "json")
    .description("fetch the feed, and report what install would change")
    .action(update);
  withFlags(command.command("status"), "json")
    .description("show the stored feed and what it answers for, offline")
    .action(status);
  withFlags(command.command("remove"), "json")
    .description("forget the feed and its licence key")
    .action(remove);
}
