import { text } from "node:stream/consumers";
import Stripe from "stripe";
import { loopbackServer } from "./loopback.ts";

const SECRET_KEY = "sk_test_dummy";
const WEBHOOK_SECRET = "whsec_dummy";

/** The four calls of Stripe's API that the feed server makes, on loopback. */
export async function stripeMock() {
  const sessions = new Map();
  const subscriptions = new Map();
  const calls = [];
  // `beforeAnswer` runs after the answer is fixed, to play a slow or failing Stripe.
  const hooks = { beforeAnswer: async () => {} };

  function answerTo(method, path, form) {
    if (method === "POST" && path === "/v1/checkout/sessions") {
      const id = `cs_test_${sessions.size + 1}`;
      const url = `${origin}/pay/${id}`;
      sessions.set(id, {
        id,
        url,
        status: "open",
        payment_status: "unpaid",
        subscription: null,
        form,
      });
      return sessions.get(id);
    }
    if (method === "POST" && path === "/v1/billing_portal/sessions") {
      return { url: `${origin}/portal/${form.customer}` };
    }
    const [, collection, id] =
      path.match(/^\/v1\/(checkout\/sessions|subscriptions)\/(\w+)$/) ?? [];
    return (collection === "subscriptions" ? subscriptions : sessions).get(id);
  }

  const origin = await loopbackServer(async (request, response) => {
    const { pathname } = new URL(request.url, origin);
    const form = Object.fromEntries(new URLSearchParams(await text(request).catch(() => "")));
    calls.push({ path: pathname, form });
    const allowed = request.headers.authorization === `Bearer ${SECRET_KEY}`;
    const found = allowed ? JSON.stringify(answerTo(request.method, pathname, form)) : undefined;
    const status = (await hooks.beforeAnswer()) ?? (found ? 200 : allowed ? 404 : 401);
    const error = { type: "invalid_request_error", message: `No ${pathname} for ${SECRET_KEY}` };
    response.writeHead(status, { "content-type": "application/json" });
    response.end(status === 200 ? found : JSON.stringify({ error }));
  });

  /** Makes or changes a subscription. `periodEnd` is in milliseconds. */
  function setSubscription(id, { periodEnd = Date.now() + 30 * 86_400_000, ...fields } = {}) {
    subscriptions.set(id, {
      id,
      object: "subscription",
      status: "active",
      cancel_at: null,
      customer: { id: `cus_${id}`, email: `${id}@buyer.test` },
      metadata: { product: "abp-recipes-feed" },
      ...subscriptions.get(id),
      items: { data: [{ current_period_end: Math.floor(periodEnd / 1000) }] },
      ...fields,
    });
    return subscriptions.get(id);
  }

  return {
    origin,
    calls,
    hooks,
    setSubscription,
    environment: {
      STRIPE_API_ORIGIN: origin,
      STRIPE_SECRET_KEY: SECRET_KEY,
      STRIPE_WEBHOOK_SECRET: WEBHOOK_SECRET,
      STRIPE_PRICE_ID: "price_dummy",
    },
    /** The buyer finishes the Checkout Session at this address. */
    pay(checkoutUrl, payment_status = "paid") {
      const session = sessions.get(checkoutUrl.split("/").at(-1));
      const subscription = session.id.replace("cs_test", "sub");
      const metadata = { product: session.form["subscription_data[metadata][product]"] };
      setSubscription(subscription, { metadata });
      Object.assign(session, { status: "complete", payment_status, subscription });
      const back = new URL(session.form.success_url.replace("{CHECKOUT_SESSION_ID}", session.id));
      return { session, subscription, returnPath: back.pathname + back.search };
    },
  };
}

/** A webhook request, signed by the library's own test helper. */
export function signedEvent(type, object, options = {}) {
  const payload = JSON.stringify({ id: "evt_dummy", object: "event", type, data: { object } });
  const signature = Stripe.webhooks.generateTestHeaderString({
    payload,
    secret: WEBHOOK_SECRET,
    ...options,
  });
  return { method: "POST", body: payload, headers: { "stripe-signature": signature } };
}

/** The part of an invoice that names its subscription. */
export const invoiceOf = (subscription) => ({ parent: { subscription_details: { subscription } } });
