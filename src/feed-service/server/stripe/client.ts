import Stripe from "stripe";
import type { StripeSettings } from "../settings.ts";

/** Marks the subscriptions that this server sold: the account may sell other things too. */
export const OUR_METADATA = { product: "abp-recipes-feed" };

const TIMEOUT_MS = 8000;

export function connect({ secretKey, apiOrigin }: StripeSettings): Stripe {
  const secure = apiOrigin?.protocol === "https:";
  return new Stripe(secretKey, {
    timeout: TIMEOUT_MS,
    maxNetworkRetries: 1,
    telemetry: false,
    ...(apiOrigin && {
      protocol: secure ? "https" : "http",
      host: apiOrigin.hostname,
      port: apiOrigin.port || (secure ? 443 : 80),
    }),
  });
}

/** Limits how long a visitor waits for calls to Stripe, with their retries. The calls go on. */
export function withDeadline<T>(calls: Promise<T>): Promise<T> {
  const deadline = AbortSignal.timeout(TIMEOUT_MS);
  return new Promise((resolve, reject) => {
    deadline.addEventListener("abort", () => reject(deadline.reason));
    calls.then(resolve, reject);
  });
}

/** The id in a field that Stripe may have expanded. */
export function stripeId(field: string | { id: string }): string {
  return typeof field === "string" ? field : field.id;
}

/** Whether Stripe has closed the subscription for good. */
export function isCancelled({ status }: Stripe.Subscription): boolean {
  return status === "canceled" || status === "incomplete_expired";
}
