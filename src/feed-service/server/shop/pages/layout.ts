import { hash } from "node:crypto";
import type { Context } from "hono";
import { html, raw } from "hono/html";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import type { StripeSettings } from "../../settings.ts";

export type Html = ReturnType<typeof html>;

export interface Page {
  title: string;
  body: Html;
  status?: ContentfulStatusCode;
}

const COPY_SCRIPT = `
for (const button of document.querySelectorAll(".copyable button")) {
  const text = button.previousElementSibling;
  const status = button.nextElementSibling;
  button.hidden = false;
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(text.textContent);
      status.textContent = "Copied.";
    } catch {
      getSelection().selectAllChildren(text);
      status.textContent = "The browser refused. The text is selected: copy it from there.";
    }
  });
}`;

/** Allows the copy buttons' script, and no other, in a Content Security Policy. */
export const COPY_SCRIPT_SOURCE = `'sha256-${hash("sha256", COPY_SCRIPT, "base64")}'`;

const STYLE = `
:root {
  color-scheme: light dark;
  --paper: light-dark(#f6f5ef, #0f1513); --card: light-dark(#fffefb, #161e1b);
  --ink: light-dark(#14231f, #e9ede6); --soft: light-dark(#535f59, #a2afa8);
  --line: light-dark(#d9d8cc, #2b3833); --alert: light-dark(#ad3509, #ff9a70);
}
* { box-sizing: border-box }
body { max-width: 42rem; margin: 0 auto; padding: 1.25rem; background: var(--paper);
  color: var(--ink); font: 1.05rem/1.55 system-ui, sans-serif; overflow-wrap: anywhere }
header a { font-weight: 600; text-decoration: none }
main { margin: 3rem 0 }
h1, h2, .price { font-family: Georgia, serif; font-weight: 400; line-height: 1.15 }
h1 { font-size: 2.2rem; margin: 0 0 1rem }
section + section { margin-top: 2.5rem }
a { color: inherit }
form, .copyable { margin: 1.25rem 0 }
label { display: block; margin-bottom: .3rem; font-weight: 600 }
input, button, pre { padding: .55rem 1rem; border: 1px solid var(--soft); border-radius: 8px;
  background: var(--card); color: inherit; font: inherit }
input { width: 100%; margin-bottom: .75rem }
button { margin: 0 .5rem .5rem 0; cursor: pointer }
form button:first-of-type { border-color: var(--ink); background: var(--ink); color: var(--paper) }
pre { margin: 0 0 .5rem; border-color: var(--line); font: .9rem/1.6 ui-monospace, monospace;
  white-space: pre-wrap }
footer { border-top: 1px solid var(--line); color: var(--soft); font-size: .9rem }
nav { display: flex; flex-wrap: wrap; gap: .5rem 1.5rem; margin-top: 1rem }
.price { margin: 1.5rem 0 0; font-size: 1.8rem }
[role=alert] { color: var(--alert) }`;

/** Answers with a page. Every page links to the others, and gives the contact address. */
export function render(
  context: Context,
  { contact }: StripeSettings,
  { title, body, status = 200 }: Page,
): Response | Promise<Response> {
  const address = contact
    ? html`<a href="mailto:${contact}">${contact}</a>`
    : "the feed's operator";
  return context.html(
    html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} · abp-recipes feed</title>
<style>${raw(STYLE)}</style>
<header><a href="/">abp-recipes feed</a></header>
<main><h1>${title}</h1>${body}</main>
<footer>
  <nav>
    <a href="/licence">Your purchase</a>
    <a href="/recover">Lost your key?</a>
    <a href="/billing">Billing and cancelling</a>
  </nav>
  <p>For help, write to ${address}.</p>
</footer>
<script>${raw(COPY_SCRIPT)}</script>
</html>`,
    status,
  );
}

/** Text with a button that copies it. */
export function copyable(text: string, name: string): Html {
  return html`<div class="copyable"><pre>${text}</pre>
    <button type="button" hidden>Copy the ${name}</button><span role="status"></span></div>`;
}

export function postForm(action: string, fields: Record<string, string>, controls: Html): Html {
  const hidden = Object.entries(fields).map(
    ([name, value]) => html`<input type="hidden" name="${name}" value="${value}">`,
  );
  return html`<form method="post" action="${action}">${hidden}${controls}</form>`;
}
