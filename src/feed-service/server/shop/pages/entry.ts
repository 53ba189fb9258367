import { html } from "hono/html";
import { LINK_MINUTES } from "../links.ts";
import { type Html, type Page, postForm } from "./layout.ts";

const alert = (problem: string | undefined): Html | undefined =>
  problem ? html`<p role="alert">${problem}</p>` : undefined;

export function frontPage(price: string | undefined): Page {
  return {
    title: "Subscribe to the feed",
    body: html`<p>Evidence for new CLI releases, new and withdrawn recipes, and advisories, without
      updating the package.</p>
      ${price ? html`<p class="price">${price}</p>` : html`<p>Stripe shows the price before you pay.</p>`}
      <p>It renews until you cancel. Cancelling turns off none of your rules.</p>
      ${postForm("/checkout", {}, html`<button>Go to checkout</button>`)}
      <p>You pay at Stripe, and come back here for your licence key.</p>`,
  };
}

export function notSellingPage(): Page {
  return {
    title: "The feed is not on sale now",
    body: html`<p>No new subscription can be bought at the moment, and you have not been charged for
      one. If you already subscribe, the links below still work.</p>`,
  };
}

export function billingPage(problem?: string): Page {
  const controls = html`<label for="key">Licence key</label>
    <input id="key" type="password" name="key" required autocomplete="off">
    <button>Open the billing portal</button>`;
  return {
    title: "Manage your subscription",
    body: html`<p>Change the payment method, see invoices or cancel, at Stripe.</p>
      ${alert(problem)}${postForm("/billing", {}, controls)}
      <p>No key? <a href="/recover">Get a link by mail</a>.</p>`,
  };
}

export function alreadyCancelledPage(): Page {
  return {
    title: "This subscription is already cancelled",
    body: html`<p>It will not renew. For its invoices, <a href="/recover">get a link by mail</a>.</p>`,
  };
}

export function recoverPage(problem?: string, typed = ""): Page {
  const controls = html`<label for="email">The email address that you paid with</label>
    <input id="email" type="email" name="email" value="${typed}" required autocomplete="email">
    <button>Send me a link</button>`;
  return {
    title: "Get a link by mail",
    body: html`<p>The link gives you a new licence key, or opens the billing portal, where you can
      cancel.</p>${alert(problem)}${postForm("/recover", {}, controls)}`,
  };
}

export function linkSentPage(typed: string): Page {
  return {
    title: "Check your mail",
    body: html`<p>If <b>${typed}</b> has a subscription, a link is on its way. It works once, for
      ${LINK_MINUTES} minutes.</p>
      <p>Nothing after a few minutes? Look in your spam folder, <a href="/recover">try another
      address</a>, or write to us. Your subscription and your key have not changed.</p>`,
  };
}

export function tooManyLinksPage(seconds: number): Page {
  const when = new Intl.RelativeTimeFormat("en").format(Math.ceil(seconds / 60), "minute");
  return {
    status: 429,
    title: "Too many links for this address",
    body: html`<p>Use a link that you already have, or ask again ${when}.</p>`,
  };
}

export function noMailPage(): Page {
  return {
    status: 503,
    title: "This server sends no mail",
    body: html`<p>For a new key, or to cancel without one, write from the address that you paid
      with.</p>`,
  };
}
