import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { expect, test } from "vitest";
import { temporaryFolder } from "../../support/feed.ts";
import { findKey, form, runningShop } from "./running-shop.ts";

const FIXTURE = join(import.meta.dirname, "../../fixtures/feed-server-0.1.0");
const { madeAt, buyers, keys } = JSON.parse(readFileSync(`${FIXTURE}.json`, "utf8"));
const keyNamed = (name) => keys.find((each) => each.name === name).key;

function readWhole(database) {
  const licences = database.prepare("SELECT * FROM licences ORDER BY rowid").all();
  return {
    // A revision only tells a running server what to read again.
    licences: licences.map(({ revision, ...licence }) => licence),
    release: database.prepare("SELECT * FROM release").all(),
  };
}

/** Today's server on the database and the settings of 0.1.0, which had no mail. */
async function upgradedShop() {
  const file = join(temporaryFolder(), "feed.sqlite");
  copyFileSync(`${FIXTURE}.sqlite`, file);
  const old = new DatabaseSync(file);
  expect(old.prepare("PRAGMA user_version").get().user_version).toBe(1);
  const before = readWhole(old);
  old.close();

  const shop = await runningShop({ ABP_FEED_CONTACT: "", ABP_FEED_SMTP_URL: "" }, { file });
  shop.clock.now = Date.parse(madeAt);
  const metadata = { "subscription_data[metadata][product]": "abp-recipes-feed" };
  for (const buyer of buyers) {
    shop.stripe.complete(shop.stripe.add("checkout.session", "cs_test", { form: metadata }), buyer);
  }
  shop.stripe.takeEvents();
  return { ...shop, before };
}

test("a database made by 0.1.0 opens whole, and every key gets the answer that it got", async () => {
  const { database, before, status, feed, licences } = await upgradedShop();
  expect([before.licences.length, before.release.length]).toEqual([10, 1]);
  expect(readWhole(database)).toEqual(before);
  for (const { name, key, status: was } of keys) expect(await status(key), name).toBe(was);
  expect(await (await feed(keyNamed("granted"))).text()).toBe(before.release[0].signed);

  licences.revoke(licences.withKey(keyNamed("granted")).id);
  expect(await status(keyNamed("granted"))).toBe(401);
});

test("with the settings of 0.1.0, nothing is sold, and buyers keep what they have", async () => {
  const { app, stripe, deliver, status, licences } = await upgradedShop();
  expect(await (await app.request("/health")).json()).toMatchObject({
    feed: "current",
    selling: false,
  });
  expect((await app.request("/checkout", { method: "POST" })).status).toBe(503);

  const cookie = "abp_checkout=cs_test_3";
  const uncollected = await findKey(await app.request("/licence", { headers: { cookie } }));
  expect(await status(uncollected)).toBe(200);
  expect((await app.request("/billing", form({ key: uncollected }))).status).toBe(303);

  stripe.failDebit("sub_4");
  for (const id of ["sub_1", "sub_2"]) stripe.charge(id);
  stripe.succeed("sub_1");
  stripe.failDebit("sub_2");
  // An endpoint made for 0.1.0 is not sent the other events.
  await deliver(stripe.takeEvents().filter(({ type }) => /^invoice\.pa|subscription/.test(type)));
  const standings = (address) => licences.named(address).map(({ standing }) => standing);
  expect(standings("debit@example.com")).toEqual(["failed"]);
  expect(standings("twice@example.com")).toEqual(["paid", "overdue"]);
  expect(stripe.all("subscription").filter(({ ended_at }) => ended_at)).toEqual([]);
});
