import type Stripe from "stripe";
import { isRetired, type Validity } from "../licences.ts";
import type { Bill } from "./invoices.ts";

const COLLECTING: Stripe.Subscription.Status[] = ["active", "trialing", "past_due", "incomplete"];

/**
 * `active` is no proof of payment: a bank debit makes a subscription active at once, and it stays
 * active when the debit fails.
 * https://docs.stripe.com/billing/subscriptions/overview#payment-statuses
 */
function isPaidUp(
  subscription: Stripe.Subscription,
  [latest, previous]: Bill[],
  wasPaid: boolean,
): boolean {
  if (subscription.status !== "active") return subscription.status === "trialing";
  // The operator has chosen to collect nothing for now.
  if (subscription.pause_collection) return true;
  // A renewal can take longer to clear than the grace period lasts.
  if (latest?.outcome === "clearing") return wasPaid && previous?.outcome === "paid";
  return latest?.outcome === "paid";
}

/** A licence's standing and end, from its subscription and its invoices, newest first. */
export function toValidity(
  subscription: Stripe.Subscription,
  bills: Bill[],
  { before, now, graceMs }: { before: Validity | undefined; now: number; graceMs: number },
): Validity {
  if (before && isRetired(before)) {
    return { standing: before.standing, validUntil: before.validUntil };
  }
  if (!COLLECTING.includes(subscription.status)) return { standing: "ended", validUntil: null };

  const wasPaid = !before || before.standing === "paid";
  if (isPaidUp(subscription, bills, wasPaid)) {
    // The grace period allows for a late renewal event. The end date stops the licence even if the
    // cancellation event never arrives.
    const periodEnd = Math.max(...subscription.items.data.map((item) => item.current_period_end));
    const cancelAt = (subscription.cancel_at ?? Number.POSITIVE_INFINITY) * 1000;
    return { standing: "paid", validUntil: Math.min(periodEnd * 1000 + graceMs, cancelAt) };
  }
  if (wasPaid && bills.some(({ outcome }) => outcome === "paid")) {
    return { standing: "overdue", validUntil: now + graceMs };
  }
  const clearing = (bills[0]?.outcome ?? "clearing") === "clearing";
  // Each failed retry sends another event, which must not restart the grace period.
  if (before?.standing === "overdue" && (!clearing || now < (before.validUntil ?? 0))) {
    return { standing: "overdue", validUntil: before.validUntil };
  }
  return { standing: clearing ? "pending" : "failed", validUntil: null };
}
