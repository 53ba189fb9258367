import { getRequestListener } from "@hono/node-server";
import { Hono } from "hono";
import { html } from "hono/html";
import Stripe from "stripe";
import { stripeAccount } from "./stripe-account.ts";

const SECRET_KEY = "sk_test_dummy";
export const WEBHOOK_SECRET = "whsec_dummy";

/** Stripe's test accounts, whose debits take some minutes: https://docs.stripe.com/testing */
export const IBANS = { clears: "AT321904300235473204", fails: "AT051904300235473205" };

const refusal = (context, status, message, code) =>
  context.json({ error: { type: "invalid_request_error", message, code } }, status);

/** The calls that the feed server and its tests make. A field is expanded only when asked for. */
function apiRoutes(account, hostedOrigin) {
  const { objects, all, add } = account;
  const api = new Hono();
  const expands = (context, path) => Object.values(context.req.query()).includes(path);
  const list = (context, data) => context.json({ object: "list", data: data.toReversed() });
  const withObject = (answer) => (context) => {
    const found = objects.get(context.req.param("id"));
    return found ? answer(context, found) : refusal(context, 404, "No such object");
  };
  const retrieve = withObject((context, found) => context.json(found));

  api.get("/prices/:id", retrieve);
  api.get("/checkout/sessions/:id", retrieve);
  api.post("/checkout/sessions", (context) => {
    const fields = { status: "open", payment_status: "unpaid", subscription: null };
    const session = add("checkout.session", "cs_test", { ...fields, form: context.get("form") });
    return context.json(Object.assign(session, { url: `${hostedOrigin()}/pay/${session.id}` }));
  });
  api.post("/billing_portal/sessions", (context) => {
    const { id } = add("billing_portal.session", "bps", { form: context.get("form") });
    return context.json({ url: `${hostedOrigin()}/portal/${id}` });
  });
  api.get("/subscriptions", (context) => list(context, all("subscription")));
  api.get(
    "/subscriptions/:id",
    withObject((context, { customer, ...rest }) =>
      context.json({
        ...rest,
        customer: expands(context, "customer") ? objects.get(customer) : customer,
      }),
    ),
  );
  api.delete(
    "/subscriptions/:id",
    withObject((context, { id, status }) =>
      status === "canceled"
        ? refusal(context, 404, "No such subscription", "resource_missing")
        : context.json(account.cancel(id)),
    ),
  );
  api.get("/invoices", (context) => {
    const id = context.req.query("subscription");
    const isOfIt = ({ parent }) => parent.subscription_details.subscription === id;
    return list(context, all("invoice").filter(isOfIt));
  });
  api.get("/invoice_payments", (context) => {
    const { invoice, status } = context.req.query();
    const payments = structuredClone(all("invoice_payment")).filter(
      (each) => each.invoice === invoice && (!status || each.status === status),
    );
    if (expands(context, "data.payment.payment_intent")) {
      for (const { payment } of payments) {
        payment.payment_intent = objects.get(payment.payment_intent);
      }
    }
    return list(context, payments);
  });
  const refundsOf = (intent) => all("refund").filter((each) => each.payment_intent === intent);
  api.get("/refunds", (context) => list(context, refundsOf(context.req.query("payment_intent"))));
  api.post("/refunds", (context) => {
    const form = context.get("form");
    if (objects.get(form.payment_intent).status !== "succeeded") {
      return refusal(context, 400, "There is no successful charge to refund");
    }
    return refundsOf(form.payment_intent).length > 0
      ? refusal(context, 400, "Already refunded", "charge_already_refunded")
      : context.json(add("refund", "re", { ...form, status: "succeeded" }));
  });
  api.get("/events", (context) => list(context, all("event")));
  return api;
}

const returnAddress = ({ id, form }) => form.success_url.replace("{CHECKOUT_SESSION_ID}", id);

/** Checkout, with the ids that Stripe's own page gives its fields, and the billing portal. */
function hostedPages(account, debits) {
  const pages = new Hono();
  const named = (context) => account.objects.get(context.req.param("id"));
  const fields = "email cardNumber cardExpiry cardCvc iban billingName".split(" ");

  pages.on(["GET", "POST"], "/pay/:id", async (context) => {
    const session = named(context);
    if (session.status !== "open") return context.html("<h1>This checkout is over</h1>");
    if (context.req.method === "GET") {
      return context.html(html`<h1>Checkout</h1><form method="post">
        ${fields.map((name) => html`<input id="${name}" name="${name}">`)}
        <button data-testid="hosted-payment-submit-button">Subscribe</button></form>`);
    }
    const { email, iban } = await context.req.parseBody();
    const id = account.complete(session, { email, method: iban ? "debit" : "card" });
    if (iban) debits.push({ id, iban });
    return context.redirect(returnAddress(session), 303);
  });

  pages.on(["GET", "POST"], "/portal/:id", (context) => {
    const { form } = named(context);
    const subscription = account.all("subscription").find((s) => s.customer === form.customer);
    if (context.req.method === "POST") {
      account.change(subscription.id, { cancel_at: subscription.items.data[0].current_period_end });
      return context.html("<h1>Cancelled</h1>");
    }
    const cancels = form["flow_data[subscription_cancel][subscription]"] === subscription.id;
    return context.html(html`<h1>${cancels ? "Confirm the cancellation" : "Billing portal"}</h1>
      <p>${account.objects.get(form.customer).email}</p>
      <form method="post"><button>Cancel subscription</button></form>`);
  });
  return pages;
}

/** A stand-in for Stripe. `serve` puts a request listener on loopback, and gives its origin. */
export async function stripeMock(serve) {
  const account = stripeAccount();
  const calls = [];
  const debits = [];
  // `beforeCall` may give a status to fail with. `beforeAnswer` runs once the answer is fixed.
  const hooks = { beforeCall: async () => {}, beforeAnswer: async () => {} };
  const price = account.add("price", "price", {
    active: true,
    currency: "eur",
    unit_amount: 900,
    recurring: { interval: "month", interval_count: 1 },
  });

  const app = new Hono();
  app.use("/v1/*", async (context, next) => {
    const call = { method: context.req.method, path: context.req.path };
    context.set("form", await context.req.parseBody());
    calls.push({ ...call, form: context.get("form") });
    const allowed = context.req.header("authorization") === `Bearer ${SECRET_KEY}`;
    const failure = allowed ? await hooks.beforeCall(call) : 401;
    if (failure) return refusal(context, failure, `No ${call.path} for ${SECRET_KEY}`);
    await next();
    await hooks.beforeAnswer(call);
  });
  // To a browser, `localhost` is another site than 127.0.0.1, as Stripe is to the shop.
  const hostedOrigin = () => origin.replace("127.0.0.1", "localhost");
  app.route("/v1", apiRoutes(account, hostedOrigin));
  app.route("/", hostedPages(account, debits));
  const origin = await serve(getRequestListener(app.fetch, { overrideGlobalObjects: false }));

  let delivered = 0;
  return {
    ...account,
    calls,
    hooks,
    price,
    environment: {
      STRIPE_API_ORIGIN: origin,
      STRIPE_SECRET_KEY: SECRET_KEY,
      STRIPE_WEBHOOK_SECRET: WEBHOOK_SECRET,
      STRIPE_PRICE_ID: price.id,
    },
    /** Finishes the Checkout Session at this address, without a browser. */
    pay(checkoutUrl, { email = "buyer@example.com", method = "card" } = {}) {
      const session = account.objects.get(checkoutUrl.split("/").at(-1));
      const subscription = account.complete(session, { email, method });
      const { pathname, search } = new URL(returnAddress(session));
      return { session, subscription, returnPath: pathname + search };
    },
    /** The banks answer for the debits that were entered on the Checkout page. */
    settleDebits() {
      for (const { id, iban } of debits.splice(0)) {
        if (iban === IBANS.fails) account.failDebit(id);
        else account.succeed(id);
      }
    },
    /** The events since the last call, oldest first. */
    takeEvents() {
      const events = account.all("event").slice(delivered);
      delivered += events.length;
      return events;
    },
  };
}

/** A webhook request, signed by the library's own test helper. */
export function signedEvent(event, options = {}) {
  const payload = JSON.stringify(event);
  const signature = Stripe.webhooks.generateTestHeaderString({
    payload,
    secret: WEBHOOK_SECRET,
    ...options,
  });
  return { method: "POST", body: payload, headers: { "stripe-signature": signature } };
}
