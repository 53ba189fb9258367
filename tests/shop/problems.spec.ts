import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { CONTACT } from "../support/mailbox.ts";
import {
  enterKeyAtBilling,
  expectHeading,
  goToCheckout,
  press,
  readKey,
  receiveLink,
  subscribe,
} from "./buyer.ts";
import { test } from "./fixtures.ts";

const OUTAGES = { fails: async () => 500, hangs: () => new Promise(() => {}) };

for (const [what, outage] of Object.entries(OUTAGES)) {
  test(`when Stripe ${what}, each page says whether the payment is safe, and a reload recovers`, async ({
    page,
    context,
    elsewhere,
    shop,
    stripe,
    mailbox,
    email,
  }) => {
    await goToCheckout(page);
    await expectHeading(page, "Checkout");
    const { returnPath } = stripe.pay(page.url(), { email });
    await shop.deliverEvents();
    const account = await context.newPage();
    await account.goto(await receiveLink(account, email, mailbox));
    await elsewhere.goto("/");

    stripe.hooks.beforeCall = outage;
    await Promise.all([
      page.goto(returnPath),
      press(elsewhere, "Go to checkout"),
      press(account, "Open the billing portal"),
    ]);
    await expect(page.getByText("your payment is safe")).toBeVisible();
    await expect(elsewhere.getByText("You have not been charged")).toBeVisible();
    await expect(account.getByText("it is not cancelled yet")).toBeVisible();
    await expect(page.getByRole("link", { name: CONTACT })).toBeVisible();

    stripe.hooks.beforeCall = async () => {};
    await page.reload();
    expect(await shop.feedStatus(await readKey(page))).toBe(200);
    await account.reload();
    await expectHeading(account, "Billing portal");
  });
}

test("a mistyped address gets a page that says the payment is safe, and leads to the key", async ({
  page,
  email,
}) => {
  await subscribe(page, email);
  for (const path of ["/licence?session=cs_test_cut", "/account?token=cut", "/license"]) {
    expect((await page.goto(path)).ok()).toBe(false);
    await expect(page.getByText(/your payments? (is|are) safe/i)).toBeVisible();
  }
  await page.getByRole("link", { name: "your purchase's page" }).click();
  await expectHeading(page, "Your subscription is paid");
});

test("a mistyped email address or key is named, and what was typed stays text", async ({
  page,
}) => {
  const typed = '"><h1>buyer';
  await page.goto("/recover");
  await page.locator("form").evaluate((form) => form.setAttribute("novalidate", ""));
  await page.getByRole("textbox").fill(typed);
  await press(page, "Send me a link");
  await expect(page.getByRole("alert")).toHaveText("That is not an email address.");
  await expect(page.getByRole("textbox")).toHaveValue(typed);

  await enterKeyAtBilling(page, "abp_mistyped");
  await expect(page.getByRole("alert")).toHaveText("No subscription has that key.");
});

test("another site's form changes nothing, and does not hide a purchase", async ({
  page,
  serve,
  shop,
  stripe,
  email,
}) => {
  await subscribe(page, email);
  const other = await serve((request, response) => {
    response.setHeader("content-type", "text/html");
    response.end(`<form method="post" action="${shop.origin}${request.url}">
      <input name="email" value="${email}"><button>Send</button></form>`);
  });
  for (const path of ["/checkout", "/licence", "/billing", "/recover", "/account"]) {
    await page.goto(other.replace("127.0.0.1", "localhost") + path);
    await press(page, "Send");
    await expectHeading(page, "That form came from another site");
  }
  await page.goto("/licence");
  await expectHeading(page, "Your subscription is paid");
  expect(stripe.all("checkout.session")).toHaveLength(1);
});

for (const colorScheme of ["light", "dark"]) {
  test(`the pages are accessible, and fit a phone, in ${colorScheme}`, async ({
    page,
    mailbox,
    email,
  }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width: 320, height: 640 });
    const steps = {
      "Subscribe to the feed": () => page.goto("/"),
      "Your licence key": () => subscribe(page, email),
      "Manage your subscription": () => enterKeyAtBilling(page, "abp_mistyped"),
      "Your account": async () => page.goto(await receiveLink(page, email, mailbox)),
    };
    for (const [heading, step] of Object.entries(steps)) {
      await step();
      await expectHeading(page, heading);
      expect((await new AxeBuilder({ page }).setLegacyMode().analyze()).violations).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
    }
  });
}
