import type { Context, Handler } from "hono";
import { getCookie } from "hono/cookie";
import Stripe from "stripe";
import { isCurrent } from "../licences.ts";
import type { Services } from "../services.ts";
import { type Billing, stripeId } from "./billing.ts";
import { keyPage, messagePage, replaceKeyPage } from "./pages.ts";

/** Remembers the Checkout Session, for a buyer who closes the tab before Stripe sends them back. */
export const CHECKOUT_COOKIE = "abp_checkout";

const ASK_OPERATOR = "Write to the feed's operator from the address that you paid with.";

/** The Checkout Session with this id, if Stripe knows it. */
export async function findSession(
  { stripe }: Billing,
  id: unknown,
): Promise<Stripe.Checkout.Session | undefined> {
  if (typeof id !== "string" || !/^cs_\w{1,250}$/.test(id)) return undefined;
  return stripe.checkout.sessions.retrieve(id).catch((error: unknown) => {
    if (error instanceof Stripe.errors.StripeError && error.statusCode === 404) return undefined;
    throw error;
  });
}

function noPurchase(context: Context): Response | Promise<Response> {
  const message = `Open this page in the browser that you paid in. No luck? ${ASK_OPERATOR}`;
  return context.html(messagePage("No purchase found", message), 404);
}

/** `/licence`: a GET issues the first key, and a POST replaces a key that was never used. */
export function licenceRoute(billing: Billing, origin: string, services: Services): Handler {
  return async (context) => {
    const replacing = context.req.method === "POST";
    const session = await findSession(
      billing,
      replacing
        ? (await context.req.parseBody()).session
        : (context.req.query("session") ?? getCookie(context, CHECKOUT_COOKIE)),
    );
    if (session?.status !== "complete" || !session.subscription) return noPurchase(context);
    if (session.payment_status === "unpaid") {
      const message = "Some payment methods take days. Come back to this page when it has cleared.";
      return context.html(messagePage("The payment has not arrived yet", message), 402);
    }
    // The buyer's request may arrive before the webhook.
    await billing.synchronise(stripeId(session.subscription));
    // Read again, with no await before the write, so that two tabs cannot both get a first key.
    const licence = services.licences.withSubscription(stripeId(session.subscription));
    if (!licence) return noPurchase(context);
    if (licence.revoked || !isCurrent(licence, services.now())) {
      return context.html(messagePage("This subscription is not active", ASK_OPERATOR), 402);
    }
    if (licence.keyUsed) {
      // The link stays in the browser's history, and must not be a way to take the licence over.
      return context.html(messagePage("Your key is in use", `Lost it? ${ASK_OPERATOR}`), 409);
    }
    if (licence.keyDigest && !replacing) return context.html(replaceKeyPage(session.id));
    const key = services.licences.replaceKey(licence.id);
    services.log("key-issued", { id: licence.id });
    return context.html(keyPage(key, origin, services.release()?.publicKey));
  };
}
