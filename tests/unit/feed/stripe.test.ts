import { describe, expect, test } from "vitest";
import { DAY } from "../../support/feed.ts";
import { invoiceOf, signedEvent, stripeMock } from "../../support/stripe-mock.ts";
import { runningServer } from "./running-server.ts";

const ORIGIN = "https://feed.test";

const findKey = async (response) => (await response.text()).match(/abp_[\w-]{43}/)?.[0];
const form = (fields) => ({ method: "POST", body: new URLSearchParams(fields) });

async function startShop() {
  const stripe = await stripeMock();
  const server = await runningServer({ ...stripe.environment, ABP_FEED_ORIGIN: ORIGIN });
  const { app } = server;
  const send = (...event) => app.request("/stripe/webhook", signedEvent(...event));
  async function checkOut() {
    const response = await app.request("/checkout", { method: "POST" });
    const cookie = response.headers.get("set-cookie");
    return {
      url: response.headers.get("location"),
      cookie,
      browser: { cookie: cookie.split(";")[0] },
    };
  }
  async function subscribe() {
    const paid = stripe.pay((await checkOut()).url);
    return { ...paid, licence: await findKey(await app.request(paid.returnPath)) };
  }
  const change = (id, fields) =>
    send("customer.subscription.updated", stripe.setSubscription(id, fields));
  const status = async (licence) => (await server.feed(licence)).status;
  return { ...server, stripe, send, checkOut, subscribe, change, status };
}

describe("buying", () => {
  test("a buyer who is back before the webhook gets a working key, and the command", async () => {
    const { app, stripe, checkOut, send, status, key, licences, logged } = await startShop();
    const paid = stripe.pay((await checkOut()).url);
    expect(stripe.calls[0].form).toMatchObject({
      mode: "subscription",
      "line_items[0][price]": "price_dummy",
    });
    const page = await app.request(paid.returnPath);
    expect(page.headers.get("cache-control")).toBe("no-store");
    expect(page.headers.get("referrer-policy")).toBe("no-referrer");
    expect(await page.clone().text()).toContain(`feed add ${ORIGIN}/feed --key ${key.publicKey}`);
    const licence = await findKey(page);

    await send("checkout.session.completed", paid.session);
    expect(await status(licence)).toBe(200);
    expect(licences.named()).toMatchObject([{ holder: "sub_1@buyer.test" }]);
    expect(logged.join()).not.toMatch(/abp_|cs_test|buyer/);
  });

  test("a buyer who closed the tab gets the key in the same browser, and pays only once", async () => {
    const { app, stripe, checkOut, send, status } = await startShop();
    const { url, cookie, browser } = await checkOut();
    expect(cookie).toMatch(/HttpOnly; Secure; SameSite=Lax/);
    await send("checkout.session.completed", stripe.pay(url).session);

    const again = await app.request("/checkout", { method: "POST", headers: browser });
    expect(again.headers.get("location")).toBe("/licence");
    expect((await app.request("/licence")).status).toBe(404);
    expect(await status(await findKey(await app.request("/licence", { headers: browser })))).toBe(
      200,
    );
  });

  test("a key is shown once, can be replaced until it is used, and not after", async () => {
    const { app, subscribe, status } = await startShop();
    const { licence, session, returnPath } = await subscribe();
    expect(await (await app.request(returnPath)).text()).toContain("Make a new key");
    const second = await findKey(await app.request("/licence", form({ session: session.id })));
    expect([await status(licence), await status(second)]).toEqual([401, 200]);
    expect((await app.request("/licence", form({ session: session.id }))).status).toBe(409);
    expect(await status(second)).toBe(200);
  });

  test("of two tabs opened at once, one gets the key, and it works", async () => {
    const { app, stripe, checkOut, status } = await startShop();
    const { returnPath } = stripe.pay((await checkOut()).url);
    const keys = await Promise.all([1, 2].map(async () => findKey(await app.request(returnPath))));
    expect(await Promise.all(keys.filter(Boolean).map(status))).toEqual([200]);
  });

  test("an unknown, unfinished or unpaid checkout gets no key", async () => {
    const { app, stripe, checkOut, send } = await startShop();
    const { url, browser } = await checkOut();
    expect((await app.request("/licence?session=cs_unknown")).status).toBe(404);
    expect((await app.request("/licence", { headers: browser })).status).toBe(404);
    const { returnPath, session } = stripe.pay(url, "unpaid");
    await send("checkout.session.completed", session);
    expect((await app.request(returnPath)).status).toBe(402);
    await send("checkout.session.async_payment_succeeded", stripe.pay(url).session);
    expect(await findKey(await app.request(returnPath))).toBeDefined();
  });

  test("another product of the same account gives no licence", async () => {
    const { app, stripe, checkOut, change, licences } = await startShop();
    const { returnPath, subscription } = stripe.pay((await checkOut()).url);
    expect((await change(subscription, { metadata: {} })).status).toBe(200);
    expect((await app.request(returnPath)).status).toBe(404);
    expect(licences.named()).toEqual([]);
  });
});

describe("a subscription", () => {
  test("lapses if Stripe sends no renewal, and resumes when it does", async () => {
    const { stripe, subscribe, send, status, clock } = await startShop();
    const { licence, subscription } = await subscribe();
    clock.now += 36 * DAY;
    expect(await status(licence)).toBe(200);
    clock.now += 2 * DAY;
    expect(await status(licence)).toBe(402);
    stripe.setSubscription(subscription, { periodEnd: clock.now + 30 * DAY });
    await send("invoice.paid", invoiceOf(subscription));
    expect(await status(licence)).toBe(200);
  });

  test("has one grace period after a failed payment, however often it fails", async () => {
    const { stripe, subscribe, send, change, status, feed, clock } = await startShop();
    const { licence, subscription } = await subscribe();
    stripe.setSubscription(subscription, { status: "past_due" });
    await send("invoice.payment_failed", invoiceOf(subscription));
    clock.now += 6 * DAY;
    await send("invoice.payment_failed", invoiceOf(subscription));
    const inGrace = await feed(licence);
    expect(inGrace.status).toBe(200);
    expect(inGrace.headers.get("abp-notice")).toContain("A payment failed");
    clock.now += DAY;
    expect((await (await feed(licence)).json()).message).toContain(`method at ${ORIGIN}/billing`);
    await change(subscription, { status: "active" });
    expect(await status(licence)).toBe(200);
  });

  test("that is cancelled for later lasts until then", async () => {
    const { subscribe, change, status, clock } = await startShop();
    const { licence, subscription } = await subscribe();
    await change(subscription, { cancel_at: Math.floor((clock.now + 10 * DAY) / 1000) });
    expect(await status(licence)).toBe(200);
    clock.now += 10 * DAY;
    expect(await status(licence)).toBe(402);
  });

  test.each(["canceled", "unpaid", "paused", "a_future_status"])("ends when %s", async (state) => {
    const { subscribe, change, status } = await startShop();
    const { licence, subscription } = await subscribe();
    await change(subscription, { status: state });
    expect(await status(licence)).toBe(402);
  });

  test("stays revoked whatever Stripe says", async () => {
    const { app, subscribe, change, status, licences } = await startShop();
    const { licence, subscription, session } = await subscribe();
    licences.revoke(licences.withKey(licence).id);
    await change(subscription, { status: "active" });
    expect(
      await findKey(await app.request("/licence", form({ session: session.id }))),
    ).toBeUndefined();
    expect(await status(licence)).toBe(401);
  });

  test("leads to the billing portal by its key, also when it has lapsed", async () => {
    const { app, stripe, subscribe, change } = await startShop();
    const { licence, subscription } = await subscribe();
    await change(subscription, { status: "unpaid" });
    const portal = await app.request("/billing", form({ key: licence }));
    expect(portal.headers.get("location")).toBe(`${stripe.origin}/portal/cus_sub_1`);
    expect((await app.request("/billing", form({ key: "abp_unknown" }))).status).toBe(403);
  });
});

describe("webhooks", () => {
  test("repeated or late events do not restore a cancelled subscription", async () => {
    const { stripe, subscribe, send, status, licences } = await startShop();
    const { licence, subscription, session } = await subscribe();
    const active = stripe.setSubscription(subscription);
    const cancelled = stripe.setSubscription(subscription, { status: "canceled" });
    for (const event of [
      ["customer.subscription.deleted", cancelled],
      ["customer.subscription.created", active],
      ["invoice.paid", invoiceOf(subscription)],
      ["checkout.session.completed", session],
      ["checkout.session.completed", session],
    ]) {
      expect([(await send(...event)).status, await status(licence)]).toEqual([200, 402]);
    }
    expect(licences.named()).toHaveLength(1);
  });

  test("a slow old answer from Stripe does not overwrite a newer one", async () => {
    const { stripe, subscribe, change, status } = await startShop();
    const { licence, subscription } = await subscribe();
    let cancelling = null;
    stripe.hooks.beforeAnswer = async () => {
      if (cancelling) return;
      cancelling = change(subscription, { status: "canceled" });
      await Promise.race([cancelling, new Promise((done) => setTimeout(done, 150))]);
    };
    await change(subscription, { status: "active" });
    await cancelling;
    expect(await status(licence)).toBe(402);
  });

  test("unsigned, wrongly signed, altered or stale events are refused without a call to Stripe", async () => {
    const { app, stripe } = await startShop();
    const event = (options) =>
      signedEvent("customer.subscription.created", stripe.setSubscription("sub_1"), options);
    for (const request of [
      { ...event(), headers: {} },
      event({ secret: "whsec_other" }),
      { ...event(), body: event().body.replace("sub_1", "sub_2") },
      event({ timestamp: Math.floor(Date.now() / 1000) - 600 }),
    ]) {
      expect((await app.request("/stripe/webhook", request)).status).toBe(400);
    }
    expect(stripe.calls).toEqual([]);
  });

  test("an event that cannot be recorded is not acknowledged, and no secret is logged", async () => {
    const { stripe, change, logged, licences } = await startShop();
    stripe.hooks.beforeAnswer = async () => 401;
    expect((await change("sub_1")).status).toBe(500);
    expect(logged.join()).toContain("StripeAuthenticationError");
    expect(logged.join()).not.toContain("sk_test");
    stripe.hooks.beforeAnswer = async () => {};
    expect((await change("sub_1")).status).toBe(200);
    expect(licences.named()).toHaveLength(1);
  });

  test("other kinds of event are acknowledged and ignored", async () => {
    const { send, stripe } = await startShop();
    expect((await send("charge.succeeded", { id: "ch_1" })).status).toBe(200);
    expect((await send("invoice.paid", { parent: null })).status).toBe(200);
    expect(stripe.calls).toEqual([]);
  });
});

test("bodies are capped, and the pages have a rate limit", async () => {
  const { app } = await startShop();
  const post = async (path, size) =>
    (await app.request(path, { method: "POST", body: "x".repeat(size) })).status;
  expect([await post("/stripe/webhook", 600_000), await post("/billing", 5000)]).toEqual([
    413, 413,
  ]);
  const statuses = [];
  for (let count = 0; count <= 300; count++) statuses.push((await app.request("/licence")).status);
  expect(statuses.slice(-2)).toEqual([404, 429]);
});
