import { html } from "hono/html";
import { isCurrent } from "../../licences.ts";
import { isCancelled } from "../../stripe/client.ts";
import type { Purchase, Refund } from "../../stripe/purchase.ts";
import { commandSection } from "./key.ts";
import { type Html, type Page, postForm } from "./layout.ts";

const REFUNDS: Record<Refund, string> = {
  made: "Its payment has been refunded, which can take ten working days to show.",
  awaited: "Its bank debit cannot be stopped, and will be refunded as soon as it has cleared.",
  refused: "Its refund did not go through. Write to us, and we will repay you.",
  "not-due": "There is nothing to refund.",
};

const formatDay = (time: number): string =>
  new Date(time).toLocaleDateString("en-GB", { dateStyle: "long", timeZone: "UTC" });

const startOver = (label: string): Html =>
  postForm("/checkout", { "start-over": "yes" }, html`<button>${label}</button>`);

function describeUnpaid({ licence, subscription, refund }: Purchase, portal: Html): Page {
  if (licence.standing === "pending") {
    return {
      title: "Your payment is on its way",
      body: html`<p>A bank debit can take up to two weeks. Do not pay again. Come back when it has
        cleared, or <a href="/recover">get a link by mail</a> then, to collect your key.</p>`,
    };
  }
  if (licence.standing === "duplicate") {
    return {
      title: "You already have a subscription",
      body: html`<p>This was a second one for the same email address, so it is cancelled.
        ${REFUNDS[refund]}</p>
        <p>For a key to the one that you keep, <a href="/recover">get a link by mail</a>. A
        subscription for someone else needs an address of its own.</p>
        ${startOver("Subscribe with another address")}`,
    };
  }
  if (isCancelled(subscription)) {
    const replaced = html`<p>It was unpaid, and gave way to a new checkout. ${REFUNDS[refund]} If
      you finished that one, <a href="/recover">get a link by mail</a> to reach it.</p>`;
    return {
      title: "Your subscription is cancelled",
      body: html`<p>It will not renew, and your installed rules go on working.</p>
        ${licence.standing === "replaced" && replaced}${startOver("Subscribe again")}`,
    };
  }
  return {
    title: subscription.status === "paused" ? "Your subscription is paused" : "Your payment failed",
    body: html`<p>The feed is not served while it is unpaid. Paying another way cancels this
      subscription and starts a new one, so that you pay only once.</p>
      ${startOver("Pay another way")}
      <p>Otherwise Stripe may try to collect it again. To prevent that, cancel it in
      ${portal}.</p>`,
  };
}

/** How a purchase stands, and the next step. */
function describe(purchase: Purchase, now: number, portal: Html): Page {
  const { licence, subscription } = purchase;
  if (licence.revoked && !isCancelled(subscription)) {
    return {
      status: 402,
      title: "Your licence has been revoked",
      body: html`<p>Write to us to have it restored. Revoking does not stop the payments: to stop
        them, cancel in ${portal}.</p>`,
    };
  }
  if (!isCurrent(licence, now)) return { ...describeUnpaid(purchase, portal), status: 402 };
  if (licence.standing === "overdue") {
    return {
      title: "Your last payment failed",
      body: html`<p>Updates stop on ${formatDay(licence.validUntil ?? now)} unless it is settled.
        Change the payment method in ${portal}. If it is still unpaid on that day, this page will
        offer you another way to pay.</p>`,
    };
  }
  if (subscription.cancel_at) {
    return {
      title: "Your subscription is cancelled",
      body: html`<p>It is paid until ${formatDay(subscription.cancel_at * 1000)}, and then ends. To
        keep it, renew it in ${portal}.</p>`,
    };
  }
  return {
    title: "Your subscription is paid",
    body: html`<p>There is nothing more to buy. It renews until you cancel.</p>`,
  };
}

const mayHaveKey = ({ licence }: Purchase, now: number): boolean =>
  !licence.revoked && isCurrent(licence, now);

const keyLabel = ({ licence }: Purchase): string =>
  licence.keyDigest ? "Make a new key" : "Show my licence key";

/** A purchase, for someone who has its checkout's link or cookie. */
export function purchasePage(
  purchase: Purchase,
  view: { now: number; command: string | undefined; keyForm: Record<string, string> },
): Page {
  const page = describe(purchase, view.now, html`<a href="/billing">the billing portal</a>`);
  if (!mayHaveKey(purchase, view.now)) return page;
  const { keyDigest, keyUsed } = purchase.licence;
  const shown = html`<p>Your key has been shown, and still works. If you did not copy it, make a new
    one: the earlier key then stops working.</p>`;
  const button = html`<button>${keyLabel(purchase)}</button>`;
  const key = keyUsed
    ? html`<p>Your key is in use. Lost it? <a href="/recover">Get a link by mail</a>.</p>`
    : html`${keyDigest && shown}${postForm("/licence", view.keyForm, button)}`;
  return { ...page, body: html`${page.body}${key}${keyDigest && commandSection(view.command)}` };
}

/** An address's purchases, for someone who has its link from the mail. */
export function accountPage(
  purchases: Purchase[],
  view: { now: number; fields(purchase: Purchase): Record<string, string> },
): Page {
  // A cancelled one would offer a new subscription to someone who has one.
  const open = purchases.filter(({ subscription }) => !isCancelled(subscription));
  const sections = (open.length > 0 ? open : purchases).map((purchase) => {
    const { title, body } = describe(purchase, view.now, html`the billing portal`);
    const offersKey = mayHaveKey(purchase, view.now);
    const buttons = html`
      ${offersKey && html`<button name="action" value="key">${keyLabel(purchase)}</button>`}
      <button name="action" value="portal">Open the billing portal</button>`;
    const warning = html`<p>A new key ends the old one, on every machine that uses it.</p>`;
    return html`<section><h2>${title}</h2>${body}
      ${offersKey && purchase.licence.keyDigest && warning}
      ${postForm("/account", view.fields(purchase), buttons)}</section>`;
  });
  return { title: "Your account", body: html`${sections}` };
}
