import Stripe from "stripe";
import { WEBHOOK_SECRET } from "../support/stripe-mock.ts";

/** A real Stripe sandbox in the stand-in's place, with a price of its own for one test. */
export async function stripeSandbox(key) {
  if (!/^[rs]k_test_/.test(key)) {
    throw new Error("STRIPE_SANDBOX_KEY must be a sandbox's key, which starts with sk_test_.");
  }
  const api = new Stripe(key);
  const price = await api.prices.create({
    currency: "eur",
    unit_amount: 900,
    recurring: { interval: "month" },
    product_data: { name: "abp-recipes feed (test)" },
  });
  return {
    price,
    environment: {
      STRIPE_SECRET_KEY: key,
      STRIPE_WEBHOOK_SECRET: WEBHOOK_SECRET,
      STRIPE_PRICE_ID: price.id,
    },
    // A sandbox settles its debits by itself.
    settleDebits() {},
    async close() {
      for await (const { id } of api.subscriptions.list({ price: price.id })) {
        await api.subscriptions.cancel(id);
      }
      await api.products.update(price.product, { active: false });
    },
  };
}
