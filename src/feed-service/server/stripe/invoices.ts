import type Stripe from "stripe";

/** A finalised invoice, and how its payment stands. */
export interface Bill {
  invoice: Stripe.Invoice;
  outcome: "paid" | "clearing" | "failed";
}

const INVOICES_READ = 12;

/** An invoice can look the same while a debit clears and after it fails, so its payment decides. */
async function judgeUnpaidInvoice(
  stripe: Stripe,
  invoice: Stripe.Invoice,
  subscription: Stripe.Subscription,
): Promise<Bill["outcome"]> {
  const payments = await stripe.invoicePayments.list({
    invoice: invoice.id,
    expand: ["data.payment.payment_intent"],
  });
  const intents = payments.data
    .map(({ payment }) => payment.payment_intent)
    .filter((intent) => typeof intent === "object");
  if (intents.some(({ status }) => status === "processing" || status === "succeeded")) {
    return "clearing";
  }
  const refused = intents.some((intent) => intent.last_payment_error);
  const late = invoice.status !== "open" || subscription.status === "past_due";
  return refused || late ? "failed" : "clearing";
}

/** A subscription's recent finalised invoices, newest first. */
export async function readBills(
  stripe: Stripe,
  subscription: Stripe.Subscription,
): Promise<Bill[]> {
  const { data } = await stripe.invoices.list({
    subscription: subscription.id,
    limit: INVOICES_READ,
  });
  const finalised = data.filter(({ status }) => status !== "draft");
  return Promise.all(
    finalised.map(async (invoice, index): Promise<Bill> => {
      if (invoice.status === "paid") return { invoice, outcome: "paid" };
      // An invoice that is still unpaid after the next one has been made is late, whatever the cause.
      if (invoice.status === "void" || index > 0) return { invoice, outcome: "failed" };
      return { invoice, outcome: await judgeUnpaidInvoice(stripe, invoice, subscription) };
    }),
  );
}
