import { randomUUID } from "node:crypto";
import { getCookie } from "hono/cookie";
import type Stripe from "stripe";
import { isCurrent } from "../licences.ts";
import { createQueues } from "../queues.ts";
import { isCancelled, OUR_METADATA, withDeadline } from "../stripe/client.ts";
import { createPriceReader, formatPrice } from "../stripe/price.ts";
import type { Purchase } from "../stripe/purchase.ts";
import { type PageRoute, readField, type Shop } from "./page-route.ts";
import { frontPage, notSellingPage } from "./pages/entry.ts";
import { reasonNotToSell } from "./selling.ts";
import { CHECKOUT_COOKIE, findSession, remember } from "./sessions.ts";

/** Names a browser before its first checkout, so that its tabs can share one Checkout Session. */
const BROWSER_COOKIE = "abp_browser";

/** How long a new session is remembered for tabs whose request left before its cookie was set. */
const RECENT_MS = 60_000;

/** `GET /`: the price, and the way to Checkout. */
export function frontRoute(shop: Shop): PageRoute {
  const readPrice = createPriceReader(shop.billing.stripe, shop.settings.priceId, shop.now);
  return async (context) => {
    if (reasonNotToSell(shop.settings, shop)) return notSellingPage();
    const price = await withDeadline(readPrice());
    if (!price.active || !price.recurring) return notSellingPage();
    if (!getCookie(context, BROWSER_COOKIE)) remember(context, shop, BROWSER_COOKIE, randomUUID());
    return frontPage(formatPrice(price));
  };
}

function createSession({ billing, settings }: Shop): Promise<Stripe.Checkout.Session> {
  const { origin, priceId } = settings;
  return billing.stripe.checkout.sessions.create({
    mode: "subscription",
    line_items: [{ price: priceId, quantity: 1 }],
    subscription_data: {
      metadata: OUR_METADATA,
      description: `Collect your licence key at ${origin}/licence`,
    },
    success_url: `${origin}/licence?session={CHECKOUT_SESSION_ID}`,
    cancel_url: `${origin}/`,
  });
}

/** `startOver`: the buyer has seen what became of this purchase, and has asked for a new one. */
function mayBuyAfter(
  { licence, subscription }: Purchase,
  startOver: boolean,
  now: number,
): boolean {
  if (licence.standing === "pending" || isCurrent(licence, now)) return false;
  return startOver || (isCancelled(subscription) && licence.standing !== "duplicate");
}

/** `POST /checkout`: sends a buyer to what they have, or else to their one Checkout Session. */
export function checkoutRoute(shop: Shop): PageRoute {
  const byBrowser = createQueues();
  const recent = new Map<string, string>();

  async function chooseSession(
    browser: string,
    remembered: string | undefined,
    startOver: boolean,
  ): Promise<Stripe.Checkout.Session | "bought" | "not-selling"> {
    const { session, purchase } = await findSession(shop, recent.get(browser) ?? remembered);
    if (purchase && !mayBuyAfter(purchase, startOver, shop.now())) return "bought";
    if (reasonNotToSell(shop.settings, shop)) return "not-selling";
    // Stripe completes a session only once, however many tabs show it.
    if (session?.status === "open") return session;
    // Stripe would go on billing the unpaid subscription beside the new one.
    if (purchase && !isCancelled(purchase.subscription)) {
      await shop.billing.retire(purchase.licence, "replaced");
    }
    const created = await createSession(shop);
    recent.set(browser, created.id);
    setTimeout(() => recent.delete(browser), RECENT_MS).unref();
    shop.log("checkout");
    return created;
  }

  return async (context) => {
    const remembered = getCookie(context, CHECKOUT_COOKIE);
    const browser = getCookie(context, BROWSER_COOKIE) || remembered || randomUUID();
    const startOver = (await readField(context, "start-over")) !== "";
    const session = await withDeadline(
      byBrowser(browser, () => chooseSession(browser, remembered, startOver)),
    );
    if (session === "bought") return context.redirect("/licence", 303);
    if (session === "not-selling") return { ...notSellingPage(), status: 503 };
    if (!session.url) throw new Error("Stripe gave a Checkout Session with no address.");
    remember(context, shop, CHECKOUT_COOKIE, session.id);
    return context.redirect(session.url, 303);
  };
}
