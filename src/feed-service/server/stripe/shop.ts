import type { Handler, Hono, MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { every } from "hono/combine";
import { getCookie, setCookie } from "hono/cookie";
import { secureHeaders } from "hono/secure-headers";
import { createRateLimiter } from "../rate-limit.ts";
import type { Services } from "../services.ts";
import type { StripeSettings } from "../settings.ts";
import { type Billing, createBilling, OUR_METADATA, stripeId } from "./billing.ts";
import { CHECKOUT_COOKIE, findSession, licenceRoute } from "./licence-route.ts";
import { billingPage, frontPage, messagePage } from "./pages.ts";
import { webhookRoute } from "./webhook-route.ts";

const MAX_EVENT_BYTES = 512 * 1024;
const MAX_FORM_BYTES = 4 * 1024;
const PAGES_PER_MINUTE = 300;

/**
 * Limits body size and request rate, and sets security headers. Anyone can make these pages call
 * Stripe, and exhausting Stripe's rate limit would break the webhooks.
 */
function guardPages({ now }: Services): MiddlewareHandler {
  const secondsToWait = createRateLimiter(PAGES_PER_MINUTE, 60_000);
  return every(
    bodyLimit({ maxSize: MAX_FORM_BYTES }),
    secureHeaders({
      contentSecurityPolicy: { defaultSrc: ["'none'"], styleSrc: ["'unsafe-inline'"] },
    }),
    async (context, next) => {
      context.header("Cache-Control", "no-store");
      const wait = secondsToWait(context.req.path, now());
      if (wait === 0) return next();
      const busy = messagePage("Too many requests", `Try again in ${wait} seconds.`);
      return context.html(busy, 429, { "Retry-After": `${wait}` });
    },
  );
}

function checkoutRoute(billing: Billing, settings: StripeSettings, services: Services): Handler {
  const { origin, priceId } = settings;
  return async (context) => {
    // A new session would charge twice, and overwrite the cookie that leads to the first key.
    const earlier = await findSession(billing, getCookie(context, CHECKOUT_COOKIE));
    if (earlier?.status === "complete" && earlier.subscription) {
      const licence = await billing.synchronise(stripeId(earlier.subscription));
      const waiting = licence?.standing === "paid" && !licence.keyDigest && !licence.revoked;
      if (waiting && earlier.payment_status !== "unpaid") return context.redirect("/licence", 303);
    }
    const session = await billing.stripe.checkout.sessions.create({
      mode: "subscription",
      line_items: [{ price: priceId, quantity: 1 }],
      subscription_data: {
        metadata: OUR_METADATA,
        description: `Collect your licence key at ${origin}/licence`,
      },
      success_url: `${origin}/licence?session={CHECKOUT_SESSION_ID}`,
      cancel_url: `${origin}/`,
    });
    if (!session.url) throw new Error("Stripe gave a Checkout Session with no address.");
    setCookie(context, CHECKOUT_COOKIE, session.id, {
      httpOnly: true,
      secure: origin.startsWith("https:"),
      sameSite: "Lax",
      maxAge: 90 * 86_400,
    });
    services.log("checkout");
    return context.redirect(session.url, 303);
  };
}

function portalRoute({ stripe }: Billing, origin: string, { licences }: Services): Handler {
  return async (context) => {
    const { key } = await context.req.parseBody();
    const licence = typeof key === "string" ? licences.withKey(key.trim()) : undefined;
    if (!licence?.customer || licence.revoked) {
      const message = "No subscription has that key. Check it, or ask the feed's operator.";
      return context.html(messagePage("Key not accepted", message), 403);
    }
    const portal = await stripe.billingPortal.sessions.create({
      customer: licence.customer,
      return_url: `${origin}/`,
    });
    return context.redirect(portal.url, 303);
  };
}

/** Adds the routes for Checkout, the licence key page, the billing portal and Stripe's webhook. */
export function addShop(app: Hono, services: Services, settings: StripeSettings): void {
  const billing = createBilling(settings, services);
  const guard = guardPages(services);
  app.get("/", guard, (context) => context.html(frontPage()));
  app.post("/checkout", guard, checkoutRoute(billing, settings, services));
  app.on(["GET", "POST"], "/licence", guard, licenceRoute(billing, settings.origin, services));
  app.get("/billing", guard, (context) => context.html(billingPage()));
  app.post("/billing", guard, portalRoute(billing, settings.origin, services));
  app.post(
    "/stripe/webhook",
    bodyLimit({ maxSize: MAX_EVENT_BYTES }),
    webhookRoute(billing, settings.webhookSecret, services),
  );
}
