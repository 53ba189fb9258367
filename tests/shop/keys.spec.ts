import { expect } from "@playwright/test";
import { CONTACT } from "../support/mailbox.ts";
import {
  askForLink,
  enterKeyAtBilling,
  expectHeading,
  expectPortal,
  goToCheckout,
  press,
  readKey,
  receiveLink,
  subscribe,
} from "./buyer.ts";
import { test } from "./fixtures.ts";

test("a reload after Make a new key shows the same key, which works @sandbox", async ({
  page,
  shop,
  email,
}) => {
  const first = await subscribe(page, email);
  await page.reload();
  await press(page, "Make a new key");
  const second = await readKey(page);
  await page.reload();
  expect(await readKey(page)).toBe(second);
  expect([await shop.feedStatus(first), await shop.feedStatus(second)]).toEqual([401, 200]);
  await page.reload();
  expect([await readKey(page), await shop.feedStatus(second)]).toEqual([second, 200]);
});

test("an older tab does not end a newer key", async ({ page, context, shop, email }) => {
  await subscribe(page, email);
  await page.reload();
  await press(page, "Make a new key");
  await readKey(page);
  const newer = await context.newPage();
  await newer.goto("/licence");
  await press(newer, "Make a new key");
  const key = await readKey(newer);
  await page.reload();
  await expect(page.getByText("Your key has been shown, and still works")).toBeVisible();
  expect(await shop.feedStatus(key)).toBe(200);
});

test("a preview of the purchase's link does not take the first key", async ({
  page,
  elsewhere,
  shop,
  stripe,
}) => {
  await goToCheckout(page);
  await expectHeading(page, "Checkout");
  const { returnPath } = stripe.pay(page.url());
  await elsewhere.goto(returnPath);
  await page.request.head(returnPath);
  expect(shop.licences.named()).toMatchObject([{ keyDigest: null }]);
  await press(elsewhere, "Show my licence key");
  expect(await shop.feedStatus(await readKey(elsewhere))).toBe(200);
});

test.describe("a link by mail", () => {
  test("survives a scanner, gives a new key, and then is spent @sandbox", async ({
    page,
    elsewhere,
    shop,
    mailbox,
    email,
  }) => {
    const lost = await subscribe(page, email);
    expect(await shop.feedStatus(lost)).toBe(200);
    const link = await receiveLink(elsewhere, email.toUpperCase(), mailbox);
    expect(mailbox.received).toMatchObject([{ to: [email], from: CONTACT }]);

    await page.request.head(link);
    await page.goto(link);
    expect(await shop.feedStatus(lost)).toBe(200);

    await elsewhere.goto(link);
    await press(elsewhere, "Make a new key");
    const key = await readKey(elsewhere);
    await elsewhere.reload();
    expect(await readKey(elsewhere)).toBe(key);

    await press(page, "Make a new key");
    await expectHeading(page, "This link no longer works");
    await elsewhere.goto(link);
    await expectHeading(elsewhere, "This link no longer works");
    expect([await shop.feedStatus(lost), await shop.feedStatus(key)]).toEqual([401, 200]);
  });

  test("opens the billing portal, and leaves the key alone @sandbox", async ({
    page,
    elsewhere,
    shop,
    mailbox,
    email,
  }) => {
    const key = await subscribe(page, email);
    const link = await receiveLink(elsewhere, email, mailbox);
    await elsewhere.goto(link);
    await press(elsewhere, "Open the billing portal");
    await expectPortal(elsewhere);
    await expect(elsewhere.getByText(email).first()).toBeVisible();
    await elsewhere.goto(link);
    await expectHeading(elsewhere, "This link no longer works");
    expect(await shop.feedStatus(key)).toBe(200);
  });

  test("expires, also on a page that was left open", async ({ page, shop, mailbox, email }) => {
    const key = await subscribe(page, email);
    const link = await receiveLink(page, email, mailbox);
    shop.clock.ahead = 55 * 60_000;
    await page.goto(link);
    shop.clock.ahead = 60 * 60_000;
    await press(page, "Make a new key");
    await expectHeading(page, "This link no longer works");
    expect((await page.goto(link)).status()).toBe(410);
    expect(await shop.feedStatus(key)).toBe(200);
  });

  test("is answered and limited alike for a customer and a stranger, without waiting for anyone", async ({
    page,
    elsewhere,
    stripe,
    mailbox,
    email,
  }) => {
    await subscribe(page, email);
    const callsBefore = stripe.calls.length;
    // The mail server takes nothing until every page has been answered.
    const answered = Promise.withResolvers();
    mailbox.hooks.beforeAccept = () => answered.promise;

    async function askFourTimes(address) {
      const answers = [];
      for (const typed of [address, address.toUpperCase(), address, address]) {
        const posted = elsewhere.waitForResponse((each) => each.request().method() === "POST");
        await askForLink(elsewhere, typed);
        const response = await posted;
        const { date, "retry-after": wait, ...headers } = await response.allHeaders();
        const text = (await response.text()).replace(typed, "ADDRESS").replace(/in \d+/, "in N");
        answers.push({ status: response.status(), headers, text });
      }
      return answers;
    }
    const stranger = await askFourTimes(email.replace("buyer", "other"));
    expect(await askFourTimes(email)).toEqual(stranger);
    expect(stranger.map(({ status }) => status)).toEqual([200, 200, 200, 429]);
    expect(stripe.calls).toHaveLength(callsBefore);

    answered.resolve();
    await expect
      .poll(() => mailbox.received.map(({ to }) => to))
      .toEqual([[email], [email], [email]]);
  });

  test("that the mail server refuses is logged, and the page gives the contact address", async ({
    page,
    shop,
    mailbox,
    email,
  }) => {
    await subscribe(page, email);
    mailbox.hooks.beforeAccept = () => Promise.reject(new Error(`No room for ${email}`));
    await askForLink(page, email);
    await expectHeading(page, "Check your mail");
    await expect(page.getByRole("link", { name: CONTACT })).toBeVisible();
    await expect.poll(() => shop.logged.join()).toContain("mail-failed");
  });
});

test.describe("a revoked licence", () => {
  test("can be cancelled with its key @sandbox", async ({ page, shop, email }) => {
    const key = await subscribe(page, email);
    shop.licences.revoke(shop.licences.withKey(key).id);
    await enterKeyAtBilling(page, key);
    await expectPortal(page);
    await press(page, /^Cancel (subscription|plan)/);
    await expect(async () => {
      await enterKeyAtBilling(page, key);
      await page.waitForLoadState();
      expect(await page.title()).toContain("This subscription is already cancelled");
    }).toPass();
    expect(await shop.feedStatus(key)).toBe(401);
  });

  test("gets the whole portal by mail only, and no new key", async ({
    page,
    shop,
    mailbox,
    email,
  }) => {
    const key = await subscribe(page, email);
    const link = await receiveLink(page, email, mailbox);
    await page.goto(link);
    shop.licences.revoke(shop.licences.withKey(key).id);
    await press(page, "Make a new key");
    await expectHeading(page, "No new key was made");

    await enterKeyAtBilling(page, key);
    await expectHeading(page, "Confirm the cancellation");
    await page.goto(await receiveLink(page, email, mailbox));
    await expectHeading(page, "Your licence has been revoked");
    await expect(page.getByRole("button")).toHaveText(["Open the billing portal"]);
    await press(page, "Open the billing portal");
    await expectHeading(page, "Billing portal");
    expect(shop.licences.named()).toMatchObject([{ revoked: 1 }]);
  });
});
