import { existsSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { afterEach, describe, expect, test, vi } from "vitest";
import { addFeed, updateFeed } from "../../../src/feed/client/add-and-update.ts";
import { feedFiles } from "../../../src/feed/client/files.ts";
import { readStoredFeed } from "../../../src/feed/client/stored-feed.ts";
import { readSubscription } from "../../../src/feed/client/subscription.ts";
import { feedDigest } from "../../../src/feed/digest.ts";
import { REFUSAL_CAUSES } from "../../../src/feed/refusal.ts";
import { newSigningKey, newSuccessorKey } from "../../../src/feed-service/publisher/signing-key.ts";
import { catalogue, recipe } from "../../support/catalogue.ts";
import { DAY, signedFeed, temporaryFolder } from "../../support/feed.ts";
import { loopbackServer } from "../../support/loopback.ts";

const key = await newSigningKey();
const stranger = await newSigningKey();
const builtIn = catalogue([recipe("own")]);

afterEach(() => vi.unstubAllEnvs());

/** Subscribes at sequence 5, to a server that serves whatever the test puts in `server`. */
async function subscriber() {
  const folder = temporaryFolder();
  for (const name of ["CONFIG", "STATE", "CACHE"])
    vi.stubEnv(`XDG_${name}_HOME`, `${folder}/${name}`);
  const server = { signed: await signedFeed(key, { sequence: 5 }), status: 200, answered: [] };
  const url = await loopbackServer((request, response) => {
    const same = request.headers["if-none-match"] === `W/"${feedDigest(server.signed)}"`;
    server.answered.push(same && server.status === 200 ? 304 : server.status);
    response.writeHead(server.answered.at(-1)).end(server.signed);
  });
  const add = (publicKey, licence = "abp_secret") =>
    addFeed({ url, licence, publicKey, platforms: null }, readSubscription(), {
      builtIn,
      now: new Date(),
    });
  await add(key.publicKey);
  return {
    server,
    add,
    update: (now = new Date()) => updateFeed(readSubscription(), { builtIn, now }),
    stored: (now = new Date()) => readStoredFeed(readSubscription(), builtIn, now),
  };
}

const next = (fields, signer = key) => signedFeed(signer, { sequence: 6, ...fields });
const recipeIds = (stored) => stored.catalogue.recipes.map(({ id }) => id);

async function withAnotherPayload() {
  const [header, , signature] = (await next()).split(".");
  return [header, (await next({ sequence: 7 })).split(".")[1], signature].join(".");
}

test.each([
  ["altered", withAnotherPayload, "its signature does not match"],
  ["wrong-key", () => next({}, stranger), "is not signed by the trusted key"],
  ["older", () => next({ sequence: 4 }), "sequence 4, after 5"],
  ["older", () => next({ sequence: 5, other: true }), "has the same sequence"],
  ["expired", () => next({ expiresAt: "2020-02-02T00:00:00Z" }), "expired on 2020-02-02"],
  ["cut-off", async () => (await next()).slice(0, 500), "cut off"],
  ["cut-off", async () => (await next()).slice(0, -1), "cut off"],
  ["malformed", () => "<html>Sign in to the Wi-Fi</html>", "not a signed feed"],
  ["malformed", () => next({ catalogue: null }), "signed, but is not valid"],
  ["newer-format", () => next({ schema: 2 }), "has format 2. Update abp-recipes"],
  ["newer-format", () => next({ catalogue: { schema: 3 } }), "has format 3"],
])("a feed is refused as %s, and the last good copy stays (%#)", async (cause, make, message) => {
  const { server, update, stored } = await subscriber();
  const good = server.signed;
  server.signed = await make();
  await expect(update()).rejects.toMatchObject({
    cause,
    message: expect.stringContaining(message),
  });
  expect(readFileSync(feedFiles().signed, "utf8")).toBe(good);
  expect(readSubscription()).toMatchObject({ sequence: 5, lastCheck: { refused: cause } });
  expect(recipeIds(await stored())).toEqual(["claude-code/gate"]);
});

test("the manual explains every cause of a refusal", () => {
  const manual = readFileSync(new URL("../../../docs/feed.md", import.meta.url), "utf8");
  expect(REFUSAL_CAUSES.filter((cause) => !manual.includes(`| \`${cause}\``))).toEqual([]);
});

test("the source says which catalogue is used for which platform", async () => {
  await subscriber();
  const [first] = builtIn.platforms;
  const sourceWith = async (fields) =>
    (
      await readStoredFeed(readSubscription(), { ...builtIn, ...fields }, new Date())
    ).source.replace(/:\d+/, "");
  const feed = "feed at 127.0.0.1 (sequence 5, 2099-01-01)";
  expect(await sourceWith({})).toBe(feed);
  expect(await sourceWith({ platforms: [first, { ...first, id: "other", name: "Other" }] })).toBe(
    `${feed} for Claude Code, and otherwise the built-in catalogue of 2026-01-01`,
  );
  expect(await sourceWith({ date: "2100-01-01" })).toBe(
    `built-in catalogue of 2100-01-01, with additions from the ${feed}`,
  );
});

test("only its owner can read the file that holds the licence", async () => {
  await subscriber();
  expect(statSync(feedFiles().subscription).mode & 0o777).toBe(0o600);
});

test("an unchanged feed is not sent again, but a 304 does not keep it from expiring", async () => {
  const { server, update } = await subscriber();
  await update();
  await expect(update(new Date(Date.now() + 2 * DAY))).rejects.toMatchObject({ cause: "expired" });
  expect(server.answered).toEqual([200, 304, 304]);
});

test("an expired or lapsed copy is still used, with a notice until the next update", async () => {
  const { server, update, stored } = await subscriber();
  const fresh = await stored();
  const expired = await stored(new Date(Date.now() + 2 * DAY));
  server.status = 402;
  await expect(update()).rejects.toMatchObject({ cause: "lapsed" });
  const lapsed = await stored();
  expect([expired.catalogue, lapsed.catalogue]).toEqual([fresh.catalogue, fresh.catalogue]);
  expect(expired.notices).toEqual([expect.stringContaining("The stored feed expired on")]);
  expect(lapsed.notices).toEqual([
    expect.stringContaining("has lapsed. The last copy still answers"),
  ]);
  server.status = 200;
  await update();
  expect((await stored()).notices).toEqual([]);
});

test("a subscription opens unchanged, even with a refusal cause from another release", async () => {
  await subscriber();
  const { subscription: file } = feedFiles();
  const lastCheck = { at: "2026-01-01T00:00:00.000Z", refused: "a-future-cause", message: "" };
  const written = JSON.parse(readFileSync(file, "utf8"));
  for (const fields of [{}, { platforms: ["other"], lastCheck }]) {
    const text = JSON.stringify({ ...written, ...fields });
    writeFileSync(file, text);
    expect(JSON.stringify(readSubscription())).toBe(text);
  }
});

describe("adding again", () => {
  test("with a new licence still refuses an older feed", async () => {
    const { server, add } = await subscriber();
    server.signed = await next({ sequence: 4 });
    await expect(add(key.publicKey, "abp_new")).rejects.toMatchObject({ cause: "older" });
    expect(readSubscription().licence).toBe("abp_secret");
  });

  test("with another publisher's key starts afresh", async () => {
    const { server, add } = await subscriber();
    server.signed = await next({ sequence: 1 }, stranger);
    expect(await add(stranger.publicKey)).toMatchObject({ sequence: 1 });
  });

  test("does not trust a retired key again", async () => {
    const { server, add, update } = await subscriber();
    const successor = await newSuccessorKey(key);
    server.signed = await next({}, successor);
    expect((await update()).publicKey).toBe(successor.publicKey);
    expect((await add(key.publicKey)).publicKey).toBe(successor.publicKey);
    server.signed = await next({ sequence: 7 });
    await expect(update()).rejects.toMatchObject({ cause: "wrong-key" });
    await expect(add(key.publicKey)).rejects.toMatchObject({ cause: "wrong-key" });
  });
});

describe("damage", () => {
  test("to the cache changes no answer, and reading writes nothing", async () => {
    const { stored } = await subscriber();
    const { cache } = feedFiles();
    const whole = await stored();
    for (const text of [readFileSync(cache, "utf8").replace("/gate", "/fake"), "{", ""]) {
      writeFileSync(cache, text);
      expect(await stored()).toEqual(whole);
    }
    rmSync(cache);
    expect([await stored(), existsSync(cache)]).toEqual([whole, false]);
  });

  test("to both copies is reported, and an update repairs it", async () => {
    const { stored, update, server } = await subscriber();
    rmSync(feedFiles().cache);
    for (const text of ["rubbish", await next({ sequence: 4 })]) {
      writeFileSync(feedFiles().signed, text);
      await expect(stored()).rejects.toThrow("The stored feed is missing or damaged.");
    }
    await update();
    expect([server.answered, recipeIds(await stored())]).toEqual([
      [200, 200],
      ["claude-code/gate"],
    ]);
  });

  test("to the subscription is reported without quoting it", async () => {
    await subscriber();
    const wrongField = JSON.stringify({ ...readSubscription(), sequence: "abp_secret" });
    for (const text of ["abp_secret", wrongField]) {
      writeFileSync(feedFiles().subscription, text);
      expect(readSubscription).toThrow(/feed.json: The feed subscription cannot be read[^_]*$/);
    }
    writeFileSync(feedFiles().subscription, '{"schema":2}');
    expect(readSubscription).toThrow("A newer abp-recipes wrote this");
  });
});
