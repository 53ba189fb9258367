import Stripe from "stripe";
import type { Licence, Validity } from "../licences.ts";
import type { Services } from "../services.ts";
import type { StripeSettings } from "../settings.ts";

/** Marks the subscriptions that this server sold: the account may sell other things too. */
export const OUR_METADATA = { product: "abp-recipes-feed" };

export interface Billing {
  stripe: Stripe;
  /** Updates a subscription's licence from Stripe. Returns undefined for another product. */
  synchronise(subscription: string): Promise<Licence | undefined>;
}

/** The id in a field that Stripe may have expanded. */
export function stripeId(field: string | { id: string }): string {
  return typeof field === "string" ? field : field.id;
}

function toValidity(
  subscription: Stripe.Subscription,
  before: Validity | undefined,
  { now, graceMs }: { now: number; graceMs: number },
): Validity {
  if (subscription.status === "active" || subscription.status === "trialing") {
    // The grace period allows for a late renewal event. The end date stops the licence even if the
    // cancellation event never arrives.
    const periodEnd = Math.max(...subscription.items.data.map((item) => item.current_period_end));
    const cancelAt = (subscription.cancel_at ?? Number.POSITIVE_INFINITY) * 1000;
    return { standing: "paid", validUntil: Math.min(periodEnd * 1000 + graceMs, cancelAt) };
  }
  if (subscription.status === "past_due" && before?.standing !== "ended") {
    // Each failed retry sends another event, which must not restart the grace period.
    const validUntil = before?.standing === "overdue" ? before.validUntil : now + graceMs;
    return { standing: "overdue", validUntil };
  }
  return { standing: "ended", validUntil: null };
}

function connect({ secretKey, apiOrigin }: StripeSettings): Stripe {
  const secure = apiOrigin?.protocol === "https:";
  return new Stripe(secretKey, {
    timeout: 8000,
    maxNetworkRetries: 1,
    telemetry: false,
    ...(apiOrigin && {
      protocol: secure ? "https" : "http",
      host: apiOrigin.hostname,
      port: apiOrigin.port || (secure ? 443 : 80),
    }),
  });
}

/**
 * Licences are updated from Stripe's current state, not from events, so event order is irrelevant.
 */
export function createBilling(settings: StripeSettings, { licences, now, log }: Services): Billing {
  const stripe = connect(settings);
  const graceMs = Math.round(settings.graceDays * 86_400_000);

  async function fetchAndRecord(id: string): Promise<Licence | undefined> {
    const subscription = await stripe.subscriptions.retrieve(id, { expand: ["customer"] });
    const before = licences.withSubscription(id);
    if (!before && subscription.metadata.product !== OUR_METADATA.product) return undefined;
    const { customer } = subscription;
    const email = typeof customer === "object" && !customer.deleted ? customer.email : null;
    const licence = licences.record({
      subscription: id,
      customer: stripeId(customer),
      holder: email ?? before?.holder ?? stripeId(customer),
      ...toValidity(subscription, before, { now: now(), graceMs }),
    });
    log("licence", { id: licence.id, standing: licence.standing });
    return licence;
  }

  // Serialised per subscription, so that a slow, older response cannot overwrite a newer one.
  const latest = new Map<string, Promise<unknown>>();
  async function synchronise(id: string): Promise<Licence | undefined> {
    const queued = Promise.allSettled([latest.get(id)]).then(() => fetchAndRecord(id));
    latest.set(id, queued);
    try {
      return await queued;
    } finally {
      if (latest.get(id) === queued) latest.delete(id);
    }
  }
  return { stripe, synchronise };
}
