import { expect } from "@playwright/test";

export const press = (page, name) => page.getByRole("button", { name }).click();

export const expectHeading = (page, text) =>
  expect(page.getByRole("heading", { name: text, exact: true })).toBeVisible();

export async function goToCheckout(page) {
  await page.goto("/");
  await press(page, "Go to checkout");
}

/** Pays on Stripe's Checkout page, by SEPA debit if there is an IBAN, and waits to be sent back. */
export async function pay(page, email, iban) {
  await page.locator("#email").fill(email);
  const method = page.getByTestId(`${iban ? "sepa_debit" : "card"}-accordion-item`);
  if (await method.isVisible()) await method.click();
  const card = { cardNumber: "4242424242424242", cardExpiry: "12/39", cardCvc: "123" };
  for (const [id, value] of Object.entries({ ...(iban ? { iban } : card), billingName: "Test" })) {
    await page.locator(`#${id}`).fill(value);
  }

  // Which of these Stripe asks for depends on the method, the account and the visitor's country.
  const country = page.locator("#billingCountry");
  if (await country.isVisible()) await country.selectOption("AT");
  const manualAddress = page.getByText("Enter address manually");
  if (await manualAddress.isVisible()) await manualAddress.click();
  const address = { AddressLine1: "Test 1", PostalCode: "1010", Locality: "Wien" };
  for (const [name, value] of Object.entries(address)) {
    const field = page.locator(`#billing${name}`);
    if (await field.isVisible()) await field.fill(value);
  }
  const saveDetails = page.locator("#enableStripePass");
  if (await saveDetails.isVisible()) await saveDetails.uncheck();

  await page.getByTestId("hosted-payment-submit-button").click();
  await page.waitForURL(/\/licence\?session=/);
}

export async function readKey(page) {
  await expectHeading(page, "Your licence key");
  return page.getByText(/^abp_[\w-]{43}$/).textContent();
}

/** Buys by card, and gives the key. */
export async function subscribe(page, email) {
  await goToCheckout(page);
  await pay(page, email);
  return readKey(page);
}

export async function askForLink(page, email) {
  await page.goto("/recover");
  await page.getByLabel("The email address that you paid with").fill(email);
  await press(page, "Send me a link");
}

/** Asks for a link, and gives it once it has arrived. */
export async function receiveLink(page, email, mailbox) {
  const links = () => mailbox.received.filter(({ link }) => link.includes("token="));
  const before = links().length;
  await askForLink(page, email);
  await expect.poll(links).toHaveLength(before + 1);
  return links().at(-1).link;
}

export async function enterKeyAtBilling(page, key) {
  await page.goto("/billing");
  await page.getByLabel("Licence key").fill(key);
  await press(page, "Open the billing portal");
}

/** Waits until the page is the stand-in's billing portal, or Stripe's. */
export const expectPortal = (page) =>
  expect(page).toHaveURL(/^(http:\/\/localhost:\d+\/portal|https:\/\/billing\.stripe\.com)\//);
