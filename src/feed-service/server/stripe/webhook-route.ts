import type { Handler } from "hono";
import type Stripe from "stripe";
import type { LicenceStore } from "../licences.ts";
import type { Services } from "../services.ts";
import type { Billing } from "./billing.ts";
import { stripeId } from "./client.ts";

/** The subscriptions that an event is about. */
function findSubscriptions(
  event: Stripe.Event,
  licences: LicenceStore,
): (string | { id: string } | null | undefined)[] {
  switch (event.type) {
    case "checkout.session.completed":
    case "checkout.session.async_payment_succeeded":
    case "checkout.session.async_payment_failed":
      return [event.data.object.subscription];
    case "invoice.paid":
    case "invoice.payment_failed":
    case "invoice.voided":
    case "invoice.marked_uncollectible":
      return [event.data.object.parent?.subscription_details?.subscription];
    case "customer.subscription.created":
    case "customer.subscription.updated":
    case "customer.subscription.deleted":
      return [event.data.object];
    case "customer.updated":
      return licences.named(event.data.object.id).map(({ subscription }) => subscription);
    default:
      return [];
  }
}

/** `POST /stripe/webhook`. It answers 200 only once the licence is on disk; else Stripe retries. */
export function webhookRoute(
  billing: Billing,
  secret: string,
  { licences, log }: Services,
): Handler {
  return async (context) => {
    const body = await context.req.text();
    const signature = context.req.header("stripe-signature") ?? "";
    let event: Stripe.Event;
    try {
      event = billing.stripe.webhooks.constructEvent(body, signature, secret);
    } catch {
      log("webhook-refused");
      const message = "The signature is wrong or too old. Check STRIPE_WEBHOOK_SECRET.";
      return context.json({ error: "bad-signature", message }, 400);
    }
    for (const subscription of findSubscriptions(event, licences)) {
      if (subscription) await billing.synchronise(stripeId(subscription));
    }
    return context.json({ received: true });
  };
}
