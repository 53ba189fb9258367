import type { Context } from "hono";
import { setCookie } from "hono/cookie";
import Stripe from "stripe";
import { stripeId } from "../stripe/client.ts";
import type { Purchase } from "../stripe/purchase.ts";
import type { Shop } from "./page-route.ts";

/** Remembers the Checkout Session, for a buyer who closes the tab or comes to buy again. */
export const CHECKOUT_COOKIE = "abp_checkout";

/** The most that browsers allow. */
const COOKIE_DAYS = 400;

export function remember(context: Context, { settings }: Shop, name: string, value: string): void {
  setCookie(context, name, value, {
    httpOnly: true,
    secure: settings.origin.startsWith("https:"),
    sameSite: "Lax",
    maxAge: COOKIE_DAYS * 86_400,
  });
}

/** The Checkout Session with this id, if Stripe knows it, and what was bought in it. */
export async function findSession(
  { billing }: Shop,
  id: string | undefined,
): Promise<{ session?: Stripe.Checkout.Session; purchase?: Purchase }> {
  if (!id || !/^cs_\w{1,250}$/.test(id)) return {};
  const session = await billing.stripe.checkout.sessions.retrieve(id).catch((error: unknown) => {
    if (error instanceof Stripe.errors.StripeError && error.statusCode === 404) return undefined;
    throw error;
  });
  if (session?.status !== "complete" || !session.subscription) return { session };
  // The buyer's request may arrive before the webhook.
  return { session, purchase: await billing.synchronise(stripeId(session.subscription)) };
}
