import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { getRequestListener } from "@hono/node-server";
import { test as base, expect } from "@playwright/test";
import { newSigningKey, signDocument } from "../../src/feed-service/publisher/signing-key.ts";
import { createApp } from "../../src/feed-service/server/app.ts";
import { openDatabase } from "../../src/feed-service/server/database.ts";
import { createLicenceStore } from "../../src/feed-service/server/licences.ts";
import { putRelease } from "../../src/feed-service/server/release.ts";
import { parseSettings } from "../../src/feed-service/server/settings.ts";
import { connect } from "../../src/feed-service/server/stripe/client.ts";
import { catalogue } from "../support/catalogue.ts";
import { startMailbox } from "../support/mailbox.ts";
import { signedEvent, stripeMock } from "../support/stripe-mock.ts";
import { stripeSandbox } from "./stripe-sandbox.ts";

export const DAY = 86_400_000;

async function releaseFeed(database) {
  const key = await newSigningKey();
  const document = {
    schema: 1,
    sequence: 1,
    issuedAt: new Date().toISOString(),
    expiresAt: new Date(Date.now() + 90 * DAY).toISOString(),
    catalogue: catalogue([]),
  };
  const signed = await signDocument(document, key);
  await putRelease(database, signed, { key: key.publicKey, now: new Date() });
  return key.publicKey;
}

/** What a test may ask of Stripe's API, whether the stand-in or a sandbox answers. */
function stripeRecords(api, price, origin) {
  const subscriptions = async () =>
    (await api.subscriptions.list({ price: price.id, status: "all" })).data.reverse();
  const delivered = new Set();
  return {
    /** The status of each subscription, oldest first. */
    statuses: async () => (await subscriptions()).map(({ status }) => status),
    /** The number of refunds of each subscription, oldest first. */
    async refunds() {
      const counts = [];
      for (const { latest_invoice: invoice } of await subscriptions()) {
        const [{ payment }] = (await api.invoicePayments.list({ invoice })).data;
        const { payment_intent } = payment;
        counts.push((await api.refunds.list({ payment_intent })).data.length);
      }
      return counts;
    },
    /** Sends the webhooks for this test's customers, since Stripe cannot reach loopback. */
    async deliverEvents() {
      const customers = (await subscriptions()).map(({ customer }) => customer);
      const events = await api.events
        .list({ created: { gte: price.created }, limit: 100 })
        .autoPagingToArray({ limit: 1000 });
      for (const event of events.reverse()) {
        if (delivered.has(event.id) || !customers.includes(event.data.object.customer)) continue;
        expect((await fetch(`${origin}/stripe/webhook`, signedEvent(event))).status).toBe(200);
        delivered.add(event.id);
      }
    },
  };
}

export const test = base.extend({
  sandboxKey: [undefined, { option: true }],
  released: [true, { option: true }],
  /** Changes to the server's settings. */
  settings: [{}, { option: true }],

  /** Puts a request listener on loopback until the test ends, and gives its origin. */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from the pattern.
  serve: async ({}, use) => {
    const servers = [];
    await use(async (listener) => {
      const server = createServer(listener);
      servers.push(server);
      await once(server.listen(0, "127.0.0.1"), "listening");
      return `http://127.0.0.1:${server.address().port}`;
    });
    for (const server of servers) server.close().closeAllConnections();
  },

  stripe: async ({ sandboxKey, serve }, use) => {
    const stripe = await (sandboxKey ? stripeSandbox(sandboxKey) : stripeMock(serve));
    await use(stripe);
    await stripe.close?.();
  },

  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from the pattern.
  mailbox: async ({}, use) => {
    const mailbox = await startMailbox();
    await use(mailbox);
    await mailbox.close();
  },

  /** The real routes over a real database, with a clock that the test can put forward. */
  shop: async ({ serve, stripe, mailbox, released, settings }, use) => {
    const folder = mkdtempSync(join(tmpdir(), "abp-shop-"));
    const database = openDatabase(join(folder, "feed.sqlite"));
    const origin = await serve(getRequestListener((request) => app.fetch(request)));
    const parsed = parseSettings({
      ...stripe.environment,
      ...mailbox.environment,
      ABP_FEED_ORIGIN: origin,
      ...settings,
    });
    const clock = { ahead: 0 };
    const logged = [];
    const app = await createApp(database, parsed, {
      now: () => Date.now() + clock.ahead,
      log: (...line) => logged.push(JSON.stringify(line)),
    });
    const licences = createLicenceStore(database);
    await use({
      origin,
      clock,
      logged,
      licences,
      publicKey: released ? await releaseFeed(database) : undefined,
      release: () => releaseFeed(database),
      standings: () => licences.named().map(({ standing }) => standing),
      feedStatus: async (key) =>
        (await fetch(`${origin}/feed`, { headers: { authorization: `Bearer ${key}` } })).status,
      ...stripeRecords(connect(parsed.stripe), stripe.price, origin),
    });
    expect(logged.join()).not.toMatch(/abp_|cs_test|sk_test|@|[0-9a-f]{64}/);
    database.close();
    rmSync(folder, { recursive: true });
  },

  baseURL: ({ shop }, use) => use(shop.origin),

  /** The buyer's address. It is new each time, because a sandbox remembers addresses. */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from the pattern.
  email: ({}, use) => use(`buyer-${randomUUID().slice(0, 8)}@example.com`),

  /** A page in a second browser, which shares no cookie with the first. */
  elsewhere: async ({ browser, baseURL }, use) => {
    const context = await browser.newContext({ baseURL });
    await use(await context.newPage());
    await context.close();
  },
});
