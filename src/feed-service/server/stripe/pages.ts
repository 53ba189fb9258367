import { html } from "hono/html";

type Html = ReturnType<typeof html>;

function page(title: string, body: Html): Html {
  return html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} · abp-recipes feed</title>
<style>
  :root { color-scheme: light dark; font: 1.05rem/1.5 system-ui, sans-serif }
  main { max-width: 40rem; margin: 3rem auto; padding: 0 1rem }
  pre { padding: 1rem; border: 1px solid; white-space: pre-wrap; overflow-wrap: anywhere }
  input, button { font: inherit; padding: .4rem .8rem }
</style>
<main><h1>${title}</h1>${body}</main>
</html>`;
}

export function frontPage(): Html {
  return page(
    "Subscribe",
    html`<p>Evidence for new CLI releases, new and withdrawn recipes, and advisories, without
      updating the package. Stripe shows the price before you pay.</p>
    <form method="post" action="/checkout"><button>Go to checkout</button></form>
    <p>Paid already? <a href="/licence">Collect your licence key</a> or
      <a href="/billing">manage your subscription</a>.</p>`,
  );
}

export function keyPage(key: string, origin: string, publicKey = "PUBLIC_KEY"): Html {
  return page(
    "Your licence key",
    html`<p>Copy it now. It is not stored, so it cannot be shown again.</p>
    <pre>${key}</pre>
    <p>Run this, and paste the key when it asks:</p>
    <pre>abp-recipes feed add ${origin}/feed --key ${publicKey}</pre>`,
  );
}

export function replaceKeyPage(session: string): Html {
  return page(
    "Your key has been shown",
    html`<p>If you did not copy it, make a new one. The earlier key then stops working.</p>
    <form method="post" action="/licence">
      <input type="hidden" name="session" value="${session}">
      <button>Make a new key</button>
    </form>`,
  );
}

export function billingPage(): Html {
  return page(
    "Manage your subscription",
    html`<p>Change the payment method, see invoices or cancel, at Stripe.</p>
    <form method="post" action="/billing">
      <label>Licence key <input type="password" name="key" required autocomplete="off"></label>
      <button>Continue</button>
    </form>`,
  );
}

export function messagePage(title: string, message: string): Html {
  return page(title, html`<p>${message}</p><p><a href="/">Back to the start</a></p>`);
}
