import { feedState } from "../release.ts";
import type { Services } from "../services.ts";
import type { StripeSettings } from "../settings.ts";

/** What the operator must do before the shop sells. Buyers' other pages work regardless. */
export function reasonNotToSell(
  settings: StripeSettings,
  services: Pick<Services, "release" | "now">,
): string | undefined {
  if (!settings.contact || !settings.smtpUrl) return "Set ABP_FEED_CONTACT and ABP_FEED_SMTP_URL.";
  const feed = feedState(services.release(), services.now());
  return feed === "current" ? undefined : `The feed is ${feed}. Release one.`;
}
