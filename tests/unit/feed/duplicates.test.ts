import { expect, test } from "vitest";
import { findKey, form, runningShop } from "./running-shop.ts";

const statuses = (stripe) => stripe.all("subscription").map(({ status }) => status);
const refunded = (stripe) => stripe.all("refund").map(({ payment_intent }) => payment_intent);

test("three browsers that pay at once, with every event sent twice and backwards, keep one key", async () => {
  const { stripe, buy, deliver, status, standings, mailbox } = await runningShop();
  const bought = await Promise.all([buy(), buy(), buy()]);
  const events = stripe.takeEvents().reverse();
  const [keys] = await Promise.all([
    Promise.all(bought.map(async ({ comeBack }) => findKey(await comeBack()))),
    ...[...events, ...events].map((event) => deliver([event])),
  ]);
  await deliver();
  expect(await Promise.all(keys.filter(Boolean).map(status))).toEqual([200]);
  expect(standings().sort()).toEqual(["duplicate", "duplicate", "paid"]);
  expect(statuses(stripe).sort()).toEqual(["active", "canceled", "canceled"]);
  expect(refunded(stripe)).toHaveLength(2);
  await expect.poll(() => mailbox.received, { timeout: 60_000 }).toHaveLength(2);
});

test("two addresses keep a subscription each", async () => {
  const { subscribe, deliver, standings } = await runningShop();
  await subscribe();
  await subscribe({ email: "buyer+colleague@example.com" });
  await deliver();
  expect(standings()).toEqual(["paid", "paid"]);
});

test.each([
  ["DELETE", "/v1/subscriptions/sub_2"],
  ["POST", "/v1/refunds"],
])("if Stripe refuses %s %s, the event's retry finishes the job", async (method, path) => {
  const { stripe, subscribe, buy, send, deliver } = await runningShop();
  await subscribe();
  await deliver();
  const { comeBack } = await buy();
  const [event] = stripe.takeEvents();
  stripe.hooks.beforeCall = async (call) => call.method === method && call.path === path && 403;
  expect([(await send(event)).status, (await comeBack()).status]).toEqual([500, 503]);
  stripe.hooks.beforeCall = async () => {};
  await deliver([event]);
  expect([statuses(stripe), refunded(stripe)]).toEqual([["active", "canceled"], ["pi_2"]]);
});

test("a refund that fails later is not called made", async () => {
  const { stripe, subscribe, logged } = await runningShop();
  await subscribe();
  const { comeBack } = await subscribe();
  stripe.all("refund")[0].status = "failed";
  expect(await (await comeBack()).text()).toContain("Its refund did not go through");
  expect(logged.at(-1)).toContain('"refund":"refused"');
});

test.each([
  ["succeed", ["pi_1"]],
  ["failDebit", []],
])("a card takes the place of a clearing debit, which may then %s", async (outcome, refunds) => {
  const { stripe, buy, subscribe, deliver, status, standings } = await runningShop();
  const debit = await buy({ method: "debit" });
  await deliver();
  const { licence } = await subscribe();
  stripe[outcome](debit.subscription);
  await deliver();
  expect([standings(), await status(licence)]).toEqual([["duplicate", "paid"], 200]);
  expect([statuses(stripe), refunded(stripe)]).toEqual([["canceled", "active"], refunds]);
});

test("a duplicate's debit is awaited even if Stripe writes its invoice off", async () => {
  const { stripe, subscribe } = await runningShop();
  await subscribe();
  const { comeBack } = await subscribe({ method: "debit" });
  stripe.all("invoice")[1].status = "uncollectible";
  expect(await (await comeBack()).text()).toContain("refunded as soon as it has cleared");
});

test("of two clearing debits, the first stays", async () => {
  const { buy, deliver, standings } = await runningShop();
  await buy({ method: "debit" });
  await buy({ method: "debit" });
  await deliver();
  expect(standings()).toEqual(["pending", "duplicate"]);
});

test("an overdue subscription gives way only to a paid one, and only a late payment is refunded", async () => {
  const { stripe, subscribe, buy, deliver, status, standings } = await runningShop();
  const old = await subscribe();
  stripe.all("invoice")[0].status_transitions.paid_at -= 30 * 86_400;
  stripe.declineRenewal(old.subscription);
  const { subscription } = await buy({ method: "debit" });
  await deliver();
  expect([standings(), await status(old.licence)]).toEqual([["overdue", "pending"], 200]);

  stripe.retry(old.subscription);
  stripe.succeed(subscription);
  await deliver();
  expect([standings(), statuses(stripe)]).toEqual([
    ["replaced", "paid"],
    ["canceled", "active"],
  ]);
  stripe.succeed(old.subscription);
  await deliver();
  expect([refunded(stripe), await status(old.licence)]).toEqual([["pi_2"], 402]);
});

test("a replaced subscription that Stripe bills before it could be cancelled is refunded", async () => {
  const { app, stripe, buy, deliver, clock } = await runningShop();
  const { subscription, browser } = await buy({ method: "debit" });
  stripe.failDebit(subscription);
  stripe.hooks.beforeCall = async ({ method }) => method === "DELETE" && 403;
  clock.now -= 3_600_000;
  const refused = await app.request("/checkout", form({ "start-over": "yes" }, browser));
  expect([refused.status, stripe.all("checkout.session").length]).toEqual([503, 1]);

  stripe.hooks.beforeCall = async () => {};
  const invoice = stripe.charge(subscription);
  stripe.succeed(subscription);
  invoice.status_transitions.paid_at -= 1800;
  await deliver();
  expect([statuses(stripe), refunded(stripe)]).toEqual([["canceled"], ["pi_2"]]);
});

test("a checkout left at the bank's challenge does not make the next purchase a duplicate", async () => {
  const { stripe, buy, deliver, standings } = await runningShop();
  stripe.change((await buy({ method: "debit" })).subscription, { status: "incomplete" });
  await buy({ method: "debit" });
  await deliver();
  expect([standings(), statuses(stripe)]).toEqual([
    ["pending", "pending"],
    ["incomplete", "active"],
  ]);
});

test("a cancellation whose event is late does not make the next purchase a duplicate", async () => {
  const { stripe, subscribe, status } = await runningShop();
  stripe.cancel((await subscribe()).subscription);
  expect(await status((await subscribe()).licence)).toBe(200);
  expect(refunded(stripe)).toEqual([]);
});

test("taking a subscriber's address at Stripe cancels neither subscription", async () => {
  const { stripe, subscribe, deliver, standings } = await runningShop();
  const other = await subscribe({ email: "other@example.com" });
  await subscribe();
  stripe.changeEmail(other.subscription, "buyer@example.com");
  await deliver();
  expect(standings()).toEqual(["paid", "paid"]);
});
