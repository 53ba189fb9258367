import { getCookie } from "hono/cookie";
import { withDeadline } from "../stripe/client.ts";
import { addCommand, issueKey, newKeyForm, readKeyForm } from "./keys.ts";
import { type PageRoute, readField, type Shop } from "./page-route.ts";
import { noPurchasePage, unfinishedPage } from "./pages/problems.ts";
import { purchasePage } from "./pages/purchase.ts";
import { CHECKOUT_COOKIE, findSession } from "./sessions.ts";

/** `/licence`: how a checkout's purchase stands. A POST replaces a key that was never used. */
export function licenceRoute(shop: Shop): PageRoute {
  return async (context) => {
    const { method } = context.req;
    const remembered = getCookie(context, CHECKOUT_COOKIE);
    const named =
      method === "POST" ? await readField(context, "session") : context.req.query("session");
    const { session, purchase } = await withDeadline(findSession(shop, named || remembered));
    if (session && session.status !== "complete") return unfinishedPage();
    if (!session || !purchase) return noPurchasePage();

    // Only the buyer's browser gets the first key unasked: a link preview has no cookie.
    const isFirstVisit =
      method === "GET" && session.id === remembered && !purchase.licence.keyDigest;
    const form = isFirstVisit
      ? newKeyForm(purchase.licence)
      : method === "POST" && (await readKeyForm(context));
    const issued = form && issueKey(shop, purchase.subscription.id, form, "checkout");
    if (issued) return issued;

    // Another tab may have taken the key meanwhile.
    const licence = shop.licences.withSubscription(purchase.subscription.id) ?? purchase.licence;
    return purchasePage(
      { ...purchase, licence },
      {
        now: shop.now(),
        command: addCommand(shop),
        keyForm: { session: session.id, ...newKeyForm(licence) },
      },
    );
  };
}
