import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { newSigningKey, newSuccessorKey } from "../../../src/feed-service/publisher/signing-key.ts";
import { MIGRATIONS, openDatabase } from "../../../src/feed-service/server/database.ts";
import { createLicenceStore } from "../../../src/feed-service/server/licences.ts";
import { putRelease } from "../../../src/feed-service/server/release.ts";
import { parseSettings } from "../../../src/feed-service/server/settings.ts";
import { DAY, signedFeed, temporaryFolder } from "../../support/feed.ts";
import { runningServer } from "./running-server.ts";

describe("with no Stripe account", () => {
  test("a granted key gets the feed, plain or compressed, and then a 304", async () => {
    const { licences, feed, signed } = await runningServer();
    const { key } = licences.grant("a team", null);
    const plain = await feed(key, { "accept-encoding": "gzip;q=0" });
    expect(await plain.text()).toBe(signed);
    const compressed = await feed(key, { "accept-encoding": "br, gzip" });
    expect(gunzipSync(await compressed.bytes()).toString()).toBe(signed);
    expect((await feed(key, { "if-none-match": plain.headers.get("etag") })).status).toBe(304);
  });

  test("a new release is served without a restart, under a new ETag", async () => {
    const { licences, feed, database, key } = await runningServer();
    const licence = licences.grant("a team", null).key;
    const etag = (await feed(licence)).headers.get("etag");
    const next = await signedFeed(await newSuccessorKey(key), { sequence: 2 });
    await putRelease(database, next, { now: new Date() });
    expect(await (await feed(licence, { "if-none-match": etag })).text()).toBe(next);
  });

  test("a release that subscribers would refuse is not served", async () => {
    const { licences, feed, database, key, signed } = await runningServer();
    const release = async (made) => putRelease(database, await made, { now: new Date() });
    const stranger = await newSigningKey();
    await expect(release(signedFeed(stranger, { sequence: 2 }))).rejects.toThrow("trusted key");
    await expect(release(signedFeed(key, { note: "other" }))).rejects.toThrow("same sequence");
    const expiresAt = "2020-01-01T00:00:00Z";
    await expect(release(signedFeed(key, { sequence: 2, expiresAt }))).rejects.toThrow("expired");
    expect(await (await feed(licences.grant("a team", null).key)).text()).toBe(signed);
  });

  test("a missing, unknown, replaced or revoked key gets a 401 that says what to do", async () => {
    const { app, licences, feed } = await runningServer();
    const missing = await app.request("/feed");
    expect([missing.status, missing.headers.get("www-authenticate")]).toEqual([401, "Bearer"]);
    expect((await missing.json()).message).toContain("Authorization: Bearer KEY");

    const { id, key } = licences.grant("a team", null);
    expect((await feed(key)).status).toBe(200);
    const replacement = licences.replaceKey(id);
    const etag = (await feed(replacement)).headers.get("etag");
    expect(etag).toBeTruthy();
    licences.revoke(id);
    for (const refused of ["abp_unknown", key, replacement]) {
      const response = await feed(refused, { "if-none-match": etag });
      expect(response.status).toBe(401);
      expect((await response.json()).message).toContain("Ask the feed's operator");
    }
  });

  test("a licence that has run out gets a 402", async () => {
    const { licences, feed, clock } = await runningServer();
    const { key } = licences.grant("a trial", clock.now + 1000);
    expect((await feed(key)).status).toBe(200);
    clock.now += 1000;
    expect(await (await feed(key)).json()).toEqual({
      error: "lapsed",
      message: "The licence has run out. Ask the feed's operator for a new one.",
    });
  });

  test("each key has its own rate limit, and is told how long to wait", async () => {
    const { licences, feed, clock } = await runningServer({ ABP_FEED_REQUESTS_PER_HOUR: "2" });
    const [busy, calm] = ["busy", "calm"].map((holder) => licences.grant(holder, null).key);
    expect([(await feed(busy)).status, (await feed(busy)).status]).toEqual([200, 200]);
    clock.now += 600_000;
    const limited = await feed(busy);
    expect([limited.status, limited.headers.get("retry-after")]).toEqual([429, "3000"]);
    expect((await limited.json()).message).toContain("Try again in 3000 seconds");
    expect((await feed(calm)).status).toBe(200);
    clock.now += 3_000_000;
    expect((await feed(busy)).status).toBe(200);
  });

  test("the health route distinguishes a current feed from an expired or missing one", async () => {
    const { app, clock, database, licences, feed } = await runningServer();
    const health = async () => (await (await app.request("/health")).json()).feed;
    expect(await health()).toBe("current");
    clock.now += 2 * DAY;
    expect(await health()).toBe("expired");
    database.exec("DELETE FROM release");
    expect(await health()).toBe("missing");
    expect((await feed(licences.grant("a team", null).key)).status).toBe(503);
  });

  test("there is no checkout route", async () => {
    const { app } = await runningServer();
    expect((await app.request("/checkout", { method: "POST" })).status).toBe(404);
  });
});

describe("the database", () => {
  test("holds no key, and is readable by its owner alone", async () => {
    const { licences, feed, folder } = await runningServer();
    const { key } = licences.grant("a team", null);
    await feed(key);
    const files = readdirSync(folder).map((name) => join(folder, name));
    const stored = files.map((file) => readFileSync(file, "latin1")).join();
    expect([stored.includes("a team"), stored.includes(key.slice(4))]).toEqual([true, false]);
    expect(new Set(files.map((file) => statSync(file).mode & 0o777))).toEqual(new Set([0o600]));
  });

  test("is migrated whole or not at all, and a newer one is refused", () => {
    const file = join(temporaryFolder(), "feed.sqlite");
    const first = openDatabase(file);
    const { key } = createLicenceStore(first).grant("a team", null);
    first.close();

    const later = [...MIGRATIONS, "ALTER TABLE licences ADD COLUMN seats INTEGER DEFAULT 1"];
    expect(() => openDatabase(file, [...later, "NOT SQL"])).toThrow("syntax error");
    const migrated = openDatabase(file, later);
    expect(createLicenceStore(migrated).withKey(key)).toMatchObject({ holder: "a team", seats: 1 });
    migrated.close();
    expect(() => openDatabase(file)).toThrow("Run the newer server, or restore a backup.");
  });
});

test.each([
  [{ STRIPE_SECRET_KEY: "sk" }, "STRIPE_WEBHOOK_SECRET: must be set to sell through Stripe"],
  [{ STRIPE_SECRET_KEY: "sk", ABP_FEED_ORIGIN: "http://feed.test" }, "must be HTTPS"],
  [{ STRIPE_SECRET_KEY: "sk", ABP_FEED_ORIGIN: "https://feed.test/a" }, "must have no path"],
  [{ STRIPE_SECRET_KEY: "sk", ABP_FEED_CONTACT: "help" }, "CONTACT: must be an email address"],
  [{ STRIPE_SECRET_KEY: "sk", ABP_FEED_SMTP_URL: "mail.test:587" }, "must be an smtp:// or"],
  [{ ABP_FEED_PORT: "eighty" }, "ABP_FEED_PORT"],
])("the settings %o are refused", (environment, message) => {
  expect(() => parseSettings(environment)).toThrow(message);
});
