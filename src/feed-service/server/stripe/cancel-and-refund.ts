import type Stripe from "stripe";
import { isCancelled, stripeId } from "./client.ts";
import type { Purchase, Refund } from "./purchase.ts";

/** Covers a payment that arrived while its licence was being retired, and a clock that is off. */
const MARGIN_MS = 10 * 60_000;

/** Refunds a payment, unless it has a refund already. Returns whether the money is on its way. */
async function refundOnce(stripe: Stripe, { payment }: Stripe.InvoicePayment): Promise<boolean> {
  if (!payment.payment_intent) return false;
  const target = { payment_intent: stripeId(payment.payment_intent) };
  const [earlier] = (await stripe.refunds.list(target)).data;
  const { status } = earlier ?? (await stripe.refunds.create({ ...target, reason: "duplicate" }));
  return status !== "failed" && status !== "canceled";
}

/**
 * Cancels a retired licence's subscription. A duplicate is refunded in full, and a replaced one
 * what was paid after the licence ended. It is safe to repeat, so a debit is refunded when it clears.
 */
export async function cancelAndRefund(stripe: Stripe, purchase: Purchase): Promise<Purchase> {
  const subscription = isCancelled(purchase.subscription)
    ? purchase.subscription
    : await stripe.subscriptions.cancel(purchase.subscription.id);
  const { standing, validUntil } = purchase.licence;
  const since = standing === "duplicate" ? 0 : (validUntil ?? 0) - MARGIN_MS;

  const refunded: boolean[] = [];
  for (const { invoice, outcome } of purchase.bills) {
    if (outcome !== "paid" || (invoice.status_transitions.paid_at ?? 0) * 1000 < since) continue;
    const payments = await stripe.invoicePayments.list({ invoice: invoice.id, status: "paid" });
    for (const payment of payments.data) refunded.push(await refundOnce(stripe, payment));
  }

  let refund: Refund = purchase.bills[0]?.outcome === "clearing" ? "awaited" : "not-due";
  if (refunded.length > 0) refund = refunded.includes(false) ? "refused" : "made";
  return { ...purchase, subscription, refund };
}
