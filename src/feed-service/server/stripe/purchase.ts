import type Stripe from "stripe";
import type { SoldLicence } from "../licences.ts";
import type { Bill } from "./invoices.ts";

/** `awaited`: a debit is still clearing. `refused`: the operator must repay it some other way. */
export type Refund = "made" | "awaited" | "refused" | "not-due";

/** A licence, with what Stripe has just said of its subscription. */
export interface Purchase {
  licence: SoldLicence;
  subscription: Stripe.Subscription;
  bills: Bill[];
  refund: Refund;
}
