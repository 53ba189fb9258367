import type { Retirement } from "../licences.ts";
import { isCancelled } from "./client.ts";
import type { Purchase } from "./purchase.ts";

const isInFirstPeriod = ({ bills }: Purchase): boolean => bills.length <= 1;

/** Nobody relies on a new purchase yet, so that it can be undone. */
const isNew = (purchase: Purchase): boolean =>
  isInFirstPeriod(purchase) && !purchase.licence.keyDigest;

/**
 * Which of one address's purchases, oldest first, to cancel so that it pays only once. Checkout
 * does not check who owns an address, so a purchase never displaces one that is paid and in use.
 */
export function findSurplus(purchases: Purchase[]): Map<Purchase, Retirement> {
  // An incomplete subscription belongs to a Checkout that is under way, and expires by itself.
  const open = purchases.filter(
    ({ subscription }) => !isCancelled(subscription) && subscription.status !== "incomplete",
  );
  const paid = open.filter(({ licence }) => licence.standing === "paid");
  const pending = open.filter(({ licence }) => licence.standing === "pending");
  const kept = paid.find((purchase) => !isNew(purchase)) ?? paid[0] ?? pending[0];

  const surplus = new Map<Purchase, Retirement>();
  for (const purchase of open) {
    if (!kept || purchase === kept) continue;
    if (paid.includes(purchase) || pending.includes(purchase)) {
      if (isNew(purchase)) surplus.set(purchase, "duplicate");
    } else if (paid.includes(kept)) {
      const neverPaid = purchase.bills.every(({ outcome }) => outcome !== "paid");
      if (neverPaid || isInFirstPeriod(kept)) surplus.set(purchase, "replaced");
    }
  }
  return surplus;
}
