import { describe, expect, test } from "vitest";
import { formatPrice } from "../../../src/feed-service/server/stripe/price.ts";
import { DAY } from "../../support/feed.ts";
import { signedEvent } from "../../support/stripe-mock.ts";
import { findKey, form, hiddenFields, ORIGIN, runningShop } from "./running-shop.ts";

describe("buying", () => {
  test("a buyer who is back before the webhook gets a working key, and the command", async () => {
    const { stripe, buy, deliver, status, key, licences, logged } = await runningShop();
    const { comeBack } = await buy();
    expect(stripe.calls[0].form).toMatchObject({
      mode: "subscription",
      "line_items[0][price]": stripe.price.id,
    });
    const page = await comeBack();
    expect(page.headers.get("cache-control")).toBe("no-store");
    expect(page.headers.get("referrer-policy")).toBe("same-origin");
    expect(await page.clone().text()).toContain(`feed add ${ORIGIN}/feed --key ${key.publicKey}`);
    const licence = await findKey(page);

    await deliver();
    expect(await status(licence)).toBe(200);
    expect(licences.named()).toMatchObject([{ holder: "buyer@example.com" }]);
    expect(logged.join()).not.toMatch(/abp_|cs_test|buyer/);
  });

  test("a buyer who closed the tab gets the key in the same browser, and pays only once", async () => {
    const { app, buy, deliver, status } = await runningShop();
    const { cookie, browser } = await buy();
    expect(cookie).toMatch(/HttpOnly; Secure; SameSite=Lax/);
    await deliver();

    const again = await app.request("/checkout", form({ "start-over": "yes" }, browser));
    expect(again.headers.get("location")).toBe("/licence");
    expect((await app.request("/licence")).status).toBe(404);
    const key = await findKey(await app.request("/licence", { headers: browser }));
    expect(await status(key)).toBe(200);
  });

  test("the checkout's link cannot replace a key that is in use", async () => {
    const { app, subscribe, status } = await runningShop();
    const { licence, comeBack } = await subscribe();
    const fields = await hiddenFields(await comeBack());
    expect(await status(licence)).toBe(200);
    const refused = await app.request("/licence", form(fields));
    expect(await refused.text()).toContain("Your key is in use");
    expect(await status(licence)).toBe(200);
  });

  test("of two tabs opened at once, one gets the key, and it works", async () => {
    const { buy, status } = await runningShop();
    const { comeBack } = await buy();
    const keys = await Promise.all([1, 2].map(async () => findKey(await comeBack())));
    expect(await Promise.all(keys.filter(Boolean).map(status))).toEqual([200]);
  });

  test("a double click on Make a new key makes one key", async () => {
    const { app, subscribe, status } = await runningShop();
    const fields = await hiddenFields(await (await subscribe()).comeBack());
    const click = async () => findKey(await app.request("/licence", form(fields)));
    const [first, second] = await Promise.all([click(), click()]);
    expect([second, await status(first)]).toEqual([first, 200]);
  });

  test("an unknown, unfinished or unpaid checkout gets no key", async () => {
    const { app, buy, licences } = await runningShop();
    expect((await app.request("/licence?session=cs_unknown")).status).toBe(404);
    const { comeBack, session } = await buy({ method: "debit" });
    expect((await comeBack()).status).toBe(402);
    const forged = form({ session: session.id, seed: "0".repeat(64), replaces: "" });
    expect((await app.request("/licence", forged)).status).toBe(402);
    session.status = "expired";
    expect(await (await comeBack()).text()).toContain("This checkout was not finished");
    expect(licences.named()).toMatchObject([{ keyDigest: null }]);
  });

  test("another product of the same account gives no licence", async () => {
    const { stripe, buy, deliver, licences } = await runningShop();
    const { comeBack, subscription } = await buy();
    stripe.change(subscription, { metadata: {} });
    await deliver();
    expect((await comeBack()).status).toBe(404);
    expect(licences.named()).toEqual([]);
  });

  test("a key whose feed has gone comes with no made-up command", async () => {
    const { buy, database } = await runningShop();
    const { comeBack } = await buy();
    database.exec("DELETE FROM release");
    const page = await (await comeBack()).text();
    expect(page).toContain("No feed has been released yet");
    expect(page).not.toContain("--key");
  });

  test("a price that Stripe has archived is not offered", async () => {
    const { app, stripe, clock } = await runningShop();
    const front = async () => (await app.request("/")).text();
    await front();
    stripe.price.active = false;
    expect([await front(), stripe.calls.length]).toEqual([
      expect.stringContaining("€9 a month"),
      1,
    ]);
    clock.now += 60_000;
    expect(await front()).toContain("not on sale");
  });

  test.each([
    ["usd", 1950, "month", 1, "$19.50 a month"],
    ["jpy", 1200, "year", 1, "¥1,200 a year"],
    ["isk", 150_000, "month", 3, "ISK 1,500 every 3 months"],
    ["huf", 299_050, "month", 1, "HUF 2,990.50 a month"],
    ["kwd", 5120, "week", 1, "KWD 5.120 a week"],
    ["eur", null, "month", 1, undefined],
  ])("a price in %s of %s is worded", (currency, unit_amount, interval, interval_count, text) => {
    const price = { currency, unit_amount, recurring: { interval, interval_count } };
    expect(formatPrice(price)?.replace(/\s/g, " ")).toBe(text);
  });
});

describe("a subscription", () => {
  test("lapses if Stripe sends no renewal, and resumes when it does", async () => {
    const { stripe, subscribe, deliver, status, clock } = await runningShop();
    const { licence, subscription } = await subscribe();
    clock.now += 36 * DAY;
    expect(await status(licence)).toBe(200);
    clock.now += 2 * DAY;
    expect(await status(licence)).toBe(402);
    stripe.charge(subscription);
    stripe.succeed(subscription);
    await deliver();
    expect(await status(licence)).toBe(200);
  });

  test("has one grace period after a failed payment, however often it fails", async () => {
    const { stripe, subscribe, deliver, status, feed, clock } = await runningShop();
    const { licence, subscription, comeBack } = await subscribe();
    stripe.declineRenewal(subscription);
    await deliver();
    clock.now += 6 * DAY;
    stripe.retry(subscription);
    expect(await (await comeBack()).text()).toContain("Your last payment failed");
    stripe.refuse(subscription);
    await deliver();
    const inGrace = await feed(licence);
    expect(inGrace.status).toBe(200);
    expect(inGrace.headers.get("abp-notice")).toContain("A payment failed");
    clock.now += DAY;
    expect((await (await feed(licence)).json()).message).toContain(`method at ${ORIGIN}/billing`);

    stripe.retry(subscription);
    expect(await (await comeBack()).text()).toContain("Your payment is on its way");
    stripe.refuse(subscription);
    await deliver();
    expect(await status(licence)).toBe(402);
    stripe.succeed(subscription);
    await deliver();
    expect(await status(licence)).toBe(200);
  });

  test("is served while a renewal's debit clears, and is overdue when Stripe voids it", async () => {
    const { stripe, subscribe, deliver, status, standings, clock } = await runningShop();
    const { licence, subscription } = await subscribe();
    clock.now += 30 * DAY;
    for (const step of [stripe.startPeriod, stripe.charge]) {
      step(subscription);
      await deliver();
      expect(standings()).toEqual(["paid"]);
    }
    clock.now += 12 * DAY;
    expect(await status(licence)).toBe(200);
    stripe.failDebit(subscription);
    await deliver();
    expect([standings(), await status(licence)]).toEqual([["overdue"], 200]);

    // Neither the next invoice's draft nor its debit counts as payment.
    clock.now += 18 * DAY;
    for (const step of [stripe.startPeriod, stripe.charge, stripe.failDebit]) {
      step(subscription);
      stripe.change(subscription, {});
      await deliver();
      expect(await status(licence)).toBe(402);
    }
  });

  test("has failed as soon as its debit has, before the invoice is void", async () => {
    const { stripe, buy, deliver, standings } = await runningShop();
    const { subscription } = await buy({ method: "debit" });
    await deliver();
    expect(standings()).toEqual(["pending"]);
    stripe.refuse(subscription);
    await deliver();
    expect(standings()).toEqual(["failed"]);
  });

  test.each([{ status: "trialing" }, { pause_collection: { behavior: "void" } }])(
    "is served with nothing to pay when %o",
    async (fields) => {
      const { stripe, subscribe, deliver, standings } = await runningShop();
      const { subscription } = await subscribe();
      stripe.charge(subscription).status = "void";
      stripe.change(subscription, fields);
      await deliver();
      expect(standings()).toEqual(["paid"]);
    },
  );

  test("that is cancelled for later lasts until then", async () => {
    const { stripe, subscribe, status, clock } = await runningShop();
    const { licence, subscription, comeBack } = await subscribe();
    stripe.change(subscription, { cancel_at: Math.floor((clock.now + 10 * DAY) / 1000) });
    expect(await (await comeBack()).text()).toMatch(/is cancelled.*It is paid until/s);
    expect(await status(licence)).toBe(200);
    clock.now += 10 * DAY;
    expect(await status(licence)).toBe(402);
  });

  test.each(["canceled", "unpaid", "paused", "a_future_status"])("ends when %s", async (state) => {
    const { stripe, subscribe, deliver, status, standings } = await runningShop();
    const { licence, subscription } = await subscribe();
    stripe.change(subscription, { status: state });
    await deliver();
    expect([standings(), await status(licence)]).toEqual([["ended"], 402]);
  });

  test("stays revoked whatever Stripe says", async () => {
    const { app, subscribe, deliver, status, licences } = await runningShop();
    const { licence, comeBack } = await subscribe();
    const fields = await hiddenFields(await comeBack());
    licences.revoke(licences.withKey(licence).id);
    await deliver();
    expect(await findKey(await app.request("/licence", form(fields)))).toBeUndefined();
    expect(await status(licence)).toBe(401);
  });

  test("leads to the billing portal by its key, also when it has lapsed", async () => {
    const { app, stripe, subscribe, deliver } = await runningShop();
    const { licence, subscription } = await subscribe();
    stripe.change(subscription, { status: "unpaid" });
    await deliver();
    const portal = await app.request("/billing", form({ key: ` ${licence}\n` }));
    expect(portal.headers.get("location")).toContain("/portal/");
    expect(stripe.calls.at(-1).form).toEqual({ customer: "cus_1", return_url: `${ORIGIN}/` });
    expect((await app.request("/billing", form({ key: "abp_unknown" }))).status).toBe(403);
  });
});

describe("a link by mail", () => {
  test("acts only on its own address's licences", async () => {
    const { app, subscribe, receiveLink, status, licences } = await runningShop();
    await subscribe();
    const { licence } = await subscribe({ email: "other@example.com" });
    const fields = await hiddenFields(await app.request(await receiveLink("buyer@example.com")));
    const { id, keyDigest } = licences.withKey(licence);
    for (const action of ["key", "portal"]) {
      const forged = { ...fields, action, licence: id, replaces: keyDigest.slice(0, 12) };
      expect((await app.request("/account", form(forged))).status).toBe(410);
    }
    expect(await status(licence)).toBe(200);
  });

  test("that two people use at once serves one", async () => {
    const { app, subscribe, receiveLink } = await runningShop();
    await subscribe();
    const link = await receiveLink("buyer@example.com");
    const pages = await Promise.all([1, 2].map(async () => hiddenFields(await app.request(link))));
    const answers = await Promise.all(pages.map((fields) => app.request("/account", form(fields))));
    expect(answers.map(({ status }) => status).sort()).toEqual([303, 410]);
  });

  test("gives a key that the checkout's link cannot replace", async () => {
    const { app, subscribe, receiveLink } = await runningShop();
    const { comeBack } = await subscribe();
    const fields = await hiddenFields(await app.request(await receiveLink("buyer@example.com")));
    await app.request("/account", form({ ...fields, action: "key" }));
    expect(await (await comeBack()).text()).toContain("Your key is in use");
  });

  test("follows a change of address at Stripe", async () => {
    const { app, stripe, subscribe, deliver, receiveLink, licences } = await runningShop();
    const { subscription } = await subscribe();
    await deliver();
    const link = await receiveLink("buyer@example.com");
    stripe.changeEmail(subscription, "new@example.com");
    expect((await app.request(link)).status).toBe(410);
    stripe.changeEmail(subscription, "newer@example.com");
    await deliver();
    expect(licences.named()).toMatchObject([{ holder: "newer@example.com" }]);
  });
});

describe("webhooks", () => {
  test("repeated or late events do not restore a cancelled subscription", async () => {
    const { stripe, subscribe, deliver, status, licences } = await runningShop();
    const { licence, subscription } = await subscribe();
    stripe.cancel(subscription);
    const late = stripe.takeEvents().reverse();
    for (const event of [...late, ...late]) {
      await deliver([event]);
      expect(await status(licence)).toBe(402);
    }
    expect(licences.named()).toHaveLength(1);
  });

  test("a slow old answer from Stripe does not overwrite a newer one", async () => {
    const { stripe, subscribe, deliver, status } = await runningShop();
    const { licence, subscription } = await subscribe();
    let cancelling = null;
    stripe.hooks.beforeAnswer = async () => {
      if (cancelling) return;
      stripe.cancel(subscription);
      cancelling = deliver();
      await Promise.race([cancelling, new Promise((done) => setTimeout(done, 150))]);
    };
    await deliver(stripe.takeEvents().slice(0, 1));
    await cancelling;
    expect(await status(licence)).toBe(402);
  });

  test("unsigned, wrongly signed, altered or stale events are refused without a call to Stripe", async () => {
    const { app, stripe } = await runningShop();
    const created = { type: "customer.subscription.created", data: { object: { id: "sub_1" } } };
    const event = (options) => signedEvent(created, options);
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
    const { stripe, buy, send, logged, licences } = await runningShop();
    await buy();
    const [event] = stripe.takeEvents();
    stripe.hooks.beforeCall = async () => 401;
    expect((await send(event)).status).toBe(500);
    expect(logged.join()).toContain("StripeAuthenticationError");
    expect(logged.join()).not.toContain("sk_test");
    stripe.hooks.beforeCall = async () => {};
    expect((await send(event)).status).toBe(200);
    expect(licences.named()).toHaveLength(1);
  });

  test("other kinds of event are acknowledged and ignored", async () => {
    const { deliver, stripe } = await runningShop();
    await deliver([
      { type: "charge.succeeded", data: { object: { id: "ch_1" } } },
      { type: "invoice.paid", data: { object: { parent: null } } },
      { type: "customer.updated", data: { object: { id: "cus_unknown" } } },
    ]);
    expect(stripe.calls).toEqual([]);
  });
});

test.each([
  [{ "sec-fetch-site": "same-site" }, 403],
  [{ origin: "https://other.test" }, 403],
  [{ origin: "null" }, 403],
  [{ origin: ORIGIN }, 303],
])("a form posted with %o gets a %i", async (headers, status) => {
  const { app } = await runningShop();
  expect((await app.request("/checkout", form({}, headers))).status).toBe(status);
});

test("a program that mistypes an address gets JSON", async () => {
  const { app } = await runningShop();
  expect(await (await app.request("/feeds")).json()).toMatchObject({ error: "not-found" });
});

test("bodies are capped, and the pages have a rate limit", async () => {
  const { app } = await runningShop();
  const post = async (path, size) =>
    (await app.request(path, { method: "POST", body: "x".repeat(size) })).status;
  expect([await post("/stripe/webhook", 600_000), await post("/billing", 5000)]).toEqual([
    413, 413,
  ]);
  const statuses = [];
  for (let count = 0; count <= 300; count++) statuses.push((await app.request("/licence")).status);
  expect(statuses.slice(-2)).toEqual([404, 429]);
});
