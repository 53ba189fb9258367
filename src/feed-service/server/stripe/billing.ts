import type Stripe from "stripe";
import { isRetired, type Retirement, type SoldLicence } from "../licences.ts";
import { createQueues } from "../queues.ts";
import type { Services } from "../services.ts";
import type { StripeSettings } from "../settings.ts";
import { cancelAndRefund } from "./cancel-and-refund.ts";
import { connect, OUR_METADATA, stripeId } from "./client.ts";
import { findSurplus } from "./duplicates.ts";
import { readBills } from "./invoices.ts";
import type { Purchase } from "./purchase.ts";
import { toValidity } from "./standing.ts";

export interface Billing {
  stripe: Stripe;
  /**
   * Updates a subscription's licence from Stripe, and cancels what its buyer has in surplus.
   * Returns undefined for another product.
   */
  synchronise(subscription: string): Promise<Purchase | undefined>;
  /** Ends a licence for good, and cancels its subscription. */
  retire(licence: SoldLicence, standing: Retirement): Promise<Purchase | undefined>;
}

/**
 * Licences are updated from Stripe's current state, not from events, so event order is irrelevant.
 */
export function createBilling(
  settings: StripeSettings,
  { licences, now, log }: Services,
  onDuplicate: (licence: SoldLicence) => void,
): Billing {
  const stripe = connect(settings);
  const graceMs = Math.round(settings.graceDays * 86_400_000);
  const bySubscription = createQueues();
  const byAddress = createQueues();

  async function fetchAndRecord(id: string): Promise<Purchase | undefined> {
    const subscription = await stripe.subscriptions.retrieve(id, { expand: ["customer"] });
    const ours = subscription.metadata.product === OUR_METADATA.product;
    if (!ours && !licences.withSubscription(id)) return undefined;
    const bills = await readBills(stripe, subscription);
    const { customer } = subscription;
    const email = typeof customer === "object" && !customer.deleted ? customer.email : null;
    const before = licences.withSubscription(id);
    const licence = licences.record({
      subscription: id,
      customer: stripeId(customer),
      holder: email ?? before?.holder ?? stripeId(customer),
      ...toValidity(subscription, bills, { before, now: now(), graceMs }),
    });
    log("licence", { id: licence.id, standing: licence.standing });
    const purchase: Purchase = { licence, subscription, bills, refund: "not-due" };
    if (!isRetired(licence)) return purchase;
    const cancelled = await cancelAndRefund(stripe, purchase);
    log("cancelled", { id: licence.id, refund: cancelled.refund });
    return cancelled;
  }

  // Queued, so that a slow, older response cannot overwrite a newer one.
  const refresh = (id: string): Promise<Purchase | undefined> =>
    bySubscription(id, () => fetchAndRecord(id));

  // The standing is stored first. If Stripe then fails, the next refresh finishes the job.
  function retire(licence: SoldLicence, standing: Retirement): Promise<Purchase | undefined> {
    licences.retire(licence.id, standing, now());
    if (standing === "duplicate") onDuplicate(licence);
    return refresh(licence.subscription);
  }

  async function retireSurplus(address: string): Promise<void> {
    const fetched = await Promise.all(
      licences.soldTo(address).map(({ subscription }) => refresh(subscription)),
    );
    // Read again, because a key may have been issued or an address changed while Stripe answered.
    const purchases = licences.soldTo(address).flatMap((licence) => {
      const purchase = fetched.find((each) => each?.licence.id === licence.id);
      return purchase ? [{ ...purchase, licence }] : [];
    });
    await Promise.all(
      [...findSurplus(purchases)].map(([{ licence }, standing]) => retire(licence, standing)),
    );
  }

  async function synchronise(id: string): Promise<Purchase | undefined> {
    const purchase = await refresh(id);
    if (!purchase || isRetired(purchase.licence)) return purchase;
    const { holder } = purchase.licence;
    if (licences.soldTo(holder).every(({ subscription }) => subscription === id)) return purchase;
    await byAddress(holder.toLowerCase(), () => retireSurplus(holder));
    return refresh(id);
  }

  return { stripe, synchronise, retire };
}
