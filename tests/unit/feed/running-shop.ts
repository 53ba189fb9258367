import { expect, onTestFinished } from "vitest";
import { loopbackServer } from "../../support/loopback.ts";
import { startMailbox } from "../../support/mailbox.ts";
import { signedEvent, stripeMock } from "../../support/stripe-mock.ts";
import { runningServer } from "./running-server.ts";

export const ORIGIN = "https://feed.test";

export const findKey = async (response) => (await response.text()).match(/abp_[\w-]{43}/)?.[0];

export const form = (fields, headers) => ({
  method: "POST",
  body: new URLSearchParams(fields),
  headers,
});

/** The hidden fields of a page's forms. */
export async function hiddenFields(response) {
  const fields = (await response.text()).matchAll(/type="hidden" name="(.*?)" value="(.*?)"/g);
  return Object.fromEntries([...fields].map(([, name, value]) => [name, value]));
}

/** A running server that sells, against the stand-in for Stripe and a real SMTP server. */
export async function runningShop(environment = {}, options = {}) {
  const stripe = await stripeMock(loopbackServer);
  const mailbox = await startMailbox();
  onTestFinished(mailbox.close);
  const server = await runningServer(
    { ...stripe.environment, ...mailbox.environment, ABP_FEED_ORIGIN: ORIGIN, ...environment },
    options,
  );
  const { app, licences } = server;
  const send = (event) => app.request("/stripe/webhook", signedEvent(event));

  async function deliver(events = stripe.takeEvents()) {
    for (const event of events) expect((await send(event)).status).toBe(200);
  }
  /** Pays in a new browser, and neither comes back nor delivers an event. */
  async function buy(payment) {
    const response = await app.request("/checkout", { method: "POST" });
    const cookie = response.headers.get("set-cookie");
    const paid = stripe.pay(response.headers.get("location"), payment);
    const browser = { cookie: cookie.split(";")[0] };
    const comeBack = () => app.request(paid.returnPath, { headers: browser });
    return { ...paid, cookie, browser, comeBack };
  }
  async function subscribe(payment) {
    const bought = await buy(payment);
    return { ...bought, licence: await findKey(await bought.comeBack()) };
  }
  return {
    ...server,
    stripe,
    mailbox,
    send,
    deliver,
    buy,
    subscribe,
    status: async (key) => (await server.feed(key)).status,
    standings: () => licences.named().map(({ standing }) => standing),
    /** Asks for a link by mail, and gives it once it has arrived. */
    async receiveLink(email) {
      await app.request("/recover", form({ email }));
      const find = () => mailbox.received.find(({ link }) => link.includes("token="));
      await expect.poll(find, { timeout: 60_000 }).toBeDefined();
      return find().link;
    },
  };
}
