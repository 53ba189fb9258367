import * as z from "zod";
import { createRateLimiter } from "../rate-limit.ts";
import { withDeadline } from "../stripe/client.ts";
import type { Purchase } from "../stripe/purchase.ts";
import { openPortal } from "./billing-route.ts";
import { issueKey, newKeyForm, newSeed, readKeyForm } from "./keys.ts";
import { LINK_MINUTES } from "./links.ts";
import { linkMail } from "./mail.ts";
import { type PageRoute, readField, type Shop } from "./page-route.ts";
import { linkSentPage, noMailPage, recoverPage, tooManyLinksPage } from "./pages/entry.ts";
import { deadLinkPage, keyUnchangedPage } from "./pages/problems.ts";
import { accountPage } from "./pages/purchase.ts";

const LINKS_PER_ADDRESS = 3;

const addressSchema = z.email({ pattern: z.regexes.unicodeEmail });

/** `/recover`: mails a link. Customers and strangers get the same answers, and the same limit. */
export function recoverRoute(shop: Shop): PageRoute {
  // The window is as long as a link's life, so a stranger who uses up the limit locks nobody out.
  const secondsToWait = createRateLimiter(LINKS_PER_ADDRESS, LINK_MINUTES * 60_000);
  return async (context) => {
    if (!shop.sendMail) return noMailPage();
    if (context.req.method !== "POST") return recoverPage();
    const typed = await readField(context, "email");
    if (!addressSchema.safeParse(typed).success) {
      return { ...recoverPage("That is not an email address.", typed), status: 400 };
    }
    // Only ASCII is folded, as the database does: another spelling must not use up this limit.
    const name = typed.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
    const wait = secondsToWait(name, shop.now());
    if (wait > 0) return tooManyLinksPage(wait);

    const link = `${shop.settings.origin}/account?token=${shop.links.issue(typed)}`;
    const [licence] = shop.licences.soldTo(typed);
    if (licence) shop.sendMail(licence.holder, linkMail(link));
    return linkSentPage(typed);
  };
}

/** What an address has bought, newest first, as Stripe has it now. */
async function findPurchases({ billing, licences }: Shop, address: string): Promise<Purchase[]> {
  const fetched = await withDeadline(
    Promise.all(licences.soldTo(address).map((each) => billing.synchronise(each.subscription))),
  );
  // A subscription may turn out to have moved to another address.
  const held = new Set(licences.soldTo(address).map(({ id }) => id));
  return fetched
    .filter((purchase) => purchase !== undefined)
    .filter(({ licence }) => held.has(licence.id))
    .reverse();
}

/** `GET /account`: where a link leads. It spends nothing, because mail scanners fetch links. */
export function accountRoute(shop: Shop): PageRoute {
  return async (context) => {
    const token = context.req.query("token") ?? "";
    const address = shop.links.addressFor(token);
    const purchases = address ? await findPurchases(shop, address) : [];
    if (purchases.length === 0) return deadLinkPage();
    const seed = newSeed();
    return accountPage(purchases, {
      now: shop.now(),
      fields: ({ licence }) => ({ token, licence: licence.id, ...newKeyForm(licence, seed) }),
    });
  };
}

/** `POST /account`: spends a link on a new key or the billing portal. A failure spends nothing. */
export function accountActionRoute(shop: Shop): PageRoute {
  return async (context) => {
    const token = await readField(context, "token");
    const id = await readField(context, "licence");
    const wantsKey = (await readField(context, "action")) === "key";
    const form = await readKeyForm(context);
    const address = form && shop.links.addressFor(token, form.seed);
    const purchases = address ? await findPurchases(shop, address) : [];
    const licence = purchases.find((purchase) => purchase.licence.id === id)?.licence;
    if (!form || !licence) return deadLinkPage();

    const portal = wantsKey ? undefined : await openPortal(shop, licence.customer);
    if (!shop.links.spend(token, form.seed)) return deadLinkPage();
    if (portal) return context.redirect(portal, 303);
    return issueKey(shop, licence.subscription, form, "mail") ?? keyUnchangedPage();
  };
}
