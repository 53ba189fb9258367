import { html } from "hono/html";
import { LINK_MINUTES } from "../links.ts";
import type { Html, Page } from "./layout.ts";

const PAYMENT_IS_SAFE = html`<p>If you have paid, your payment is safe: Stripe has the record of it.
  Do not pay again.</p>`;

const NOT_CHARGED = html`<p>You have not been charged just now, and any earlier payment is safe.
  <a href="/">Try again</a> in a few minutes.</p>`;

const NOTHING_CHANGED = html`<p>Your payments are safe, and your key and your subscription have not
  changed. If you came to cancel, it is not cancelled yet. Reload this page in a few minutes.</p>`;

const AFTER_FAILURE: Record<string, Html> = {
  "/": NOT_CHARGED,
  "/checkout": NOT_CHARGED,
  "/licence": html`${PAYMENT_IS_SAFE}<p>Reload this page in a few minutes.</p>`,
};

/** For an error at this path, which is most often Stripe failing or not answering. */
export function failurePage(path: string): Page {
  return {
    status: 503,
    title: "We could not finish that",
    body: html`<p>Stripe did not answer, or something failed on our side.</p>
      ${AFTER_FAILURE[path] ?? NOTHING_CHANGED}`,
  };
}

export function notFoundPage(): Page {
  return {
    status: 404,
    title: "There is no page at this address",
    body: html`${PAYMENT_IS_SAFE}<p>Your key is on <a href="/licence">your purchase's page</a>.</p>`,
  };
}

export function noPurchasePage(): Page {
  return {
    status: 404,
    title: "No purchase found here",
    body: html`<p>Neither this browser nor this page's address leads to one.</p>${PAYMENT_IS_SAFE}
      <p><a href="/recover">Get a link by mail</a> to reach it from any browser.</p>`,
  };
}

export function unfinishedPage(): Page {
  return {
    status: 404,
    title: "This checkout was not finished",
    body: html`<p>It has not charged you. <a href="/">Go back to the start</a>, or if you paid in
      another browser, <a href="/recover">get a link by mail</a>.</p>`,
  };
}

export function deadLinkPage(): Page {
  return {
    status: 410,
    title: "This link no longer works",
    body: html`<p>A link works once, for ${LINK_MINUTES} minutes. Your payments are safe, and nothing
      has changed. <a href="/recover">Get a new link</a>.</p>`,
  };
}

export function keyUnchangedPage(): Page {
  return {
    status: 409,
    title: "No new key was made",
    body: html`<p>The key or the subscription has changed since you opened the link.
      <a href="/recover">Get a new link</a> to see how it stands.</p>`,
  };
}

export function crossSitePage(): Page {
  return {
    status: 403,
    title: "That form came from another site",
    body: html`<p>Nothing was charged or changed. <a href="/">Start here</a> instead.</p>`,
  };
}

export function tooLargePage(): Page {
  return {
    status: 413,
    title: "That was too long",
    body: html`<p>Nothing was charged or changed. Go back, and check what you pasted.</p>`,
  };
}

export function busyPage(seconds: number): Page {
  return {
    status: 429,
    title: "Too many requests",
    body: html`${PAYMENT_IS_SAFE}<p>Try again in ${seconds} seconds.</p>`,
  };
}
