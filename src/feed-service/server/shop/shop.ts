import { type Handler, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { describeError, type Services } from "../services.ts";
import type { StripeSettings } from "../settings.ts";
import { createBilling } from "../stripe/billing.ts";
import { webhookRoute } from "../stripe/webhook-route.ts";
import { billingRoute } from "./billing-route.ts";
import { checkoutRoute, frontRoute } from "./checkout-routes.ts";
import { guardPages, pageHeaders } from "./guard.ts";
import { licenceRoute } from "./licence-route.ts";
import { createLinks } from "./links.ts";
import { createMailer, duplicateMail } from "./mail.ts";
import type { PageRoute, Shop } from "./page-route.ts";
import { billingPage } from "./pages/entry.ts";
import { render } from "./pages/layout.ts";
import { failurePage, notFoundPage } from "./pages/problems.ts";
import { accountActionRoute, accountRoute, recoverRoute } from "./recovery-routes.ts";

const MAX_EVENT_BYTES = 512 * 1024;

function createPages(shop: Shop): Hono {
  const { settings } = shop;
  const guard = guardPages(shop);
  const show =
    (route: PageRoute): Handler =>
    async (context) => {
      const answer = await route(context);
      return "title" in answer ? render(context, settings, answer) : answer;
    };

  const pages = new Hono();
  pages.get("/", guard, show(frontRoute(shop)));
  pages.get("/checkout", (context) => context.redirect("/", 303));
  pages.post("/checkout", guard, show(checkoutRoute(shop)));
  pages.on(["GET", "POST"], "/licence", guard, show(licenceRoute(shop)));
  pages.get("/billing", guard, (context) => render(context, settings, billingPage()));
  pages.post("/billing", guard, show(billingRoute(shop)));
  pages.on(["GET", "POST"], "/recover", guard, show(recoverRoute(shop)));
  pages.get("/account", guard, show(accountRoute(shop)));
  pages.post("/account", guard, show(accountActionRoute(shop)));
  // A mistyped address gets a page in a browser, and JSON in any other program.
  pages.all("*", pageHeaders, (context) =>
    context.req.header("accept")?.includes("text/html")
      ? render(context, settings, notFoundPage())
      : context.notFound(),
  );
  pages.onError((error, context) => {
    shop.log("error", { path: context.req.path, ...describeError(error) });
    return render(context, settings, failurePage(context.req.path));
  });
  return pages;
}

/** Adds Stripe's webhook and the buyer's pages, which answer every path that is left. */
export function addShop(app: Hono, services: Services, settings: StripeSettings): void {
  const sendMail = createMailer(settings, services);
  const billing = createBilling(settings, services, ({ holder }) =>
    sendMail?.(holder, duplicateMail(settings.origin)),
  );
  app.post(
    "/stripe/webhook",
    bodyLimit({ maxSize: MAX_EVENT_BYTES }),
    webhookRoute(billing, settings.webhookSecret, services),
  );
  const links = createLinks(services.now);
  app.route("/", createPages({ ...services, settings, billing, links, sendMail }));
}
