import { expect } from "@playwright/test";
import { CONTACT } from "../support/mailbox.ts";
import { IBANS } from "../support/stripe-mock.ts";
import {
  expectHeading,
  goToCheckout,
  pay,
  press,
  readKey,
  receiveLink,
  subscribe,
} from "./buyer.ts";
import { DAY, test } from "./fixtures.ts";

test("the price is shown before checkout, and the key and its command can be copied @sandbox", async ({
  page,
  context,
  shop,
  email,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
  await page.goto("/");
  await expect(page.getByText("€9 a month")).toBeVisible();
  await expect(page.getByRole("link", { name: CONTACT })).toHaveAttribute(
    "href",
    `mailto:${CONTACT}`,
  );

  const key = await subscribe(page, email);
  await press(page, "Copy the key");
  await expect(page.getByRole("status").first()).toHaveText("Copied.");
  expect(await clipboard()).toBe(key);
  await press(page, "Copy the command");
  await expect
    .poll(clipboard)
    .toBe(`abp-recipes feed add ${shop.origin}/feed --key ${shop.publicKey}`);
  expect(await shop.feedStatus(key)).toBe(200);
});

test("where the clipboard is refused, the copy button selects the key", async ({ page, email }) => {
  const key = await subscribe(page, email);
  await page.evaluate(() => {
    navigator.clipboard.writeText = () => Promise.reject(new Error("Denied"));
  });
  await press(page, "Copy the key");
  await expect(page.getByRole("status").first()).toContainText("The text is selected");
  expect(await page.evaluate(() => `${window.getSelection()}`)).toBe(key);
});

test.describe("buying again", () => {
  test("after paying leads to the subscription, whether or not its key is in use @sandbox", async ({
    page,
    shop,
    email,
  }) => {
    const key = await subscribe(page, email);
    await goToCheckout(page);
    await expectHeading(page, "Your subscription is paid");
    expect(await shop.feedStatus(key)).toBe(200);
    await goToCheckout(page);
    await expect(page.getByText("Your key is in use")).toBeVisible();
    expect(await shop.statuses()).toEqual(["active"]);
  });

  test("in a second tab opens the same checkout, which can be paid once @sandbox", async ({
    page,
    context,
    shop,
    email,
  }) => {
    const second = await context.newPage();
    const sessions = [];
    for (const tab of [page, second]) {
      await goToCheckout(tab);
      await tab.waitForURL(/cs_test_/);
      sessions.push(tab.url().match(/cs_test_\w+/)[0]);
    }
    expect(sessions[1]).toBe(sessions[0]);
    await pay(page, email);
    await goToCheckout(second);
    await expectHeading(second, "Your subscription is paid");
    expect(await shop.statuses()).toEqual(["active"]);
  });

  test("in two tabs at once makes one checkout", async ({ page, context, stripe }) => {
    const tabs = [page, await context.newPage()];
    for (const tab of tabs) await tab.goto("/");
    // Stripe answers neither tab until both have sent their form.
    const sent = Promise.all(tabs.map((tab) => tab.waitForRequest("**/checkout")));
    stripe.hooks.beforeAnswer = () => sent;
    await Promise.all(tabs.map((tab) => press(tab, "Go to checkout")));
    for (const tab of tabs) await expect(tab).toHaveURL(/\/pay\/cs_test_1$/);
    expect(stripe.all("checkout.session")).toHaveLength(1);
  });

  test("while a debit clears leads to that debit, and then to its key @sandbox", async ({
    page,
    shop,
    stripe,
    email,
  }) => {
    await goToCheckout(page);
    await pay(page, email, IBANS.clears);
    await goToCheckout(page);
    await expectHeading(page, "Your payment is on its way");
    expect([await shop.statuses(), shop.standings()]).toEqual([["active"], ["pending"]]);

    stripe.settleDebits();
    await expect(async () => {
      await shop.deliverEvents();
      expect(shop.standings()).toEqual(["paid"]);
    }).toPass();
    await page.reload();
    expect(await shop.feedStatus(await readKey(page))).toBe(200);
  });

  test("in another browser is cancelled and refunded, and the first key lives @sandbox", async ({
    page,
    elsewhere,
    shop,
    mailbox,
    email,
  }) => {
    const key = await subscribe(page, email);
    await goToCheckout(elsewhere);
    await pay(elsewhere, email.replace("buyer", "Buyer"));
    await expectHeading(elsewhere, "You already have a subscription");
    await expect(elsewhere.getByText("has been refunded")).toBeVisible();
    await goToCheckout(elsewhere);
    await expectHeading(elsewhere, "You already have a subscription");

    await shop.deliverEvents();
    expect(await shop.statuses()).toEqual(["active", "canceled"]);
    expect(await shop.refunds()).toEqual([0, 1]);
    expect(await shop.feedStatus(key)).toBe(200);
    await expect
      .poll(() => mailbox.received)
      .toMatchObject([
        { subject: expect.stringContaining("twice"), link: `${shop.origin}/recover` },
      ]);

    await elsewhere.goto(await receiveLink(elsewhere, email, mailbox));
    await press(elsewhere, "Make a new key");
    expect(await shop.feedStatus(await readKey(elsewhere))).toBe(200);
  });

  test("by debit in another browser is refunded once it has cleared @sandbox", async ({
    page,
    elsewhere,
    shop,
    stripe,
    email,
  }) => {
    await subscribe(page, email);
    await goToCheckout(elsewhere);
    await pay(elsewhere, email, IBANS.clears);
    await expect(elsewhere.getByText("refunded as soon as it has cleared")).toBeVisible();
    expect(await shop.statuses()).toEqual(["active", "canceled"]);
    expect(await shop.refunds()).toEqual([0, 0]);

    stripe.settleDebits();
    await expect(async () => {
      await shop.deliverEvents();
      expect(await shop.refunds()).toEqual([0, 1]);
    }).toPass();
    await elsewhere.reload();
    await expect(elsewhere.getByText("has been refunded")).toBeVisible();
  });
});

test.describe("a debit that fails", () => {
  test.beforeEach(async ({ page, shop, stripe, email }) => {
    await goToCheckout(page);
    await pay(page, email, IBANS.fails);
    await expectHeading(page, "Your payment is on its way");
    stripe.settleDebits();
    await expect(async () => {
      await shop.deliverEvents();
      expect(shop.standings()).toEqual(["failed"]);
    }).toPass();
    expect(await shop.statuses()).toEqual(["active"]);
    await page.reload();
    await expectHeading(page, "Your payment failed");
  });

  test("can be paid another way, which leaves one subscription @sandbox", async ({
    page,
    shop,
    email,
  }) => {
    await goToCheckout(page);
    await press(page, "Pay another way");
    await pay(page, email);
    expect(await shop.feedStatus(await readKey(page))).toBe(200);
    expect(await shop.statuses()).toEqual(["canceled", "active"]);
  });

  test("gives the key after a later payment", async ({ page, shop, stripe }) => {
    stripe.charge("sub_1");
    await page.reload();
    await expectHeading(page, "Your payment is on its way");
    stripe.succeed("sub_1");
    await page.reload();
    expect(await shop.feedStatus(await readKey(page))).toBe(200);
    await page.reload();
    await expectHeading(page, "Your subscription is paid");
  });

  test("says so when it is cancelled, and offers a new subscription", async ({
    page,
    shop,
    stripe,
    email,
  }) => {
    stripe.cancel("sub_1");
    await page.reload();
    await expectHeading(page, "Your subscription is cancelled");
    await press(page, "Subscribe again");
    await pay(page, email);
    expect(await shop.feedStatus(await readKey(page))).toBe(200);
  });
});

test.describe("before any feed is released", () => {
  test.use({ released: false });

  test("nothing is sold, and after the release it is", async ({ page, shop, stripe, email }) => {
    await page.goto("/");
    await expectHeading(page, "The feed is not on sale now");
    await expect(page.getByRole("button")).toHaveCount(0);
    expect((await page.request.post("/checkout")).status()).toBe(503);
    expect(stripe.calls).toEqual([]);

    const publicKey = await shop.release();
    await subscribe(page, email);
    await expect(page.getByText(`--key ${publicKey}`)).toBeVisible();
  });
});

test("a page left open until the feed has expired sells nothing", async ({
  page,
  shop,
  stripe,
}) => {
  await page.goto("/");
  shop.clock.ahead = 91 * DAY;
  await press(page, "Go to checkout");
  await expectHeading(page, "The feed is not on sale now");
  expect(stripe.all("checkout.session")).toEqual([]);
});

for (const name of ["ABP_FEED_CONTACT", "ABP_FEED_SMTP_URL"]) {
  test.describe(`without ${name}`, () => {
    test.use({ settings: { [name]: "" } });

    test("nothing is sold, and no mail is promised", async ({ page }) => {
      await page.goto("/");
      await expectHeading(page, "The feed is not on sale now");
      expect((await page.request.post("/checkout")).status()).toBe(503);
      await page.getByRole("link", { name: "Lost your key?" }).click();
      await expectHeading(page, "This server sends no mail");
    });
  });
}
