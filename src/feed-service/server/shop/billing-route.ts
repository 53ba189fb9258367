import type Stripe from "stripe";
import { isCancelled, withDeadline } from "../stripe/client.ts";
import { type PageRoute, readField, type Shop } from "./page-route.ts";
import { alreadyCancelledPage, billingPage } from "./pages/entry.ts";

/** The address of a customer's billing portal, or of just one flow in it. */
export async function openPortal(
  { billing, settings }: Shop,
  customer: string,
  flow?: Stripe.BillingPortal.SessionCreateParams.FlowData,
): Promise<string> {
  const parameters = { customer, return_url: `${settings.origin}/`, flow_data: flow };
  return (await withDeadline(billing.stripe.billingPortal.sessions.create(parameters))).url;
}

/** `POST /billing`: leads from a licence key to the billing portal. */
export function billingRoute(shop: Shop): PageRoute {
  return async (context) => {
    const licence = shop.licences.withKey(await readField(context, "key"));
    if (!licence?.customer || !licence.subscription) {
      return { ...billingPage("No subscription has that key."), status: 403 };
    }
    if (!licence.revoked) return context.redirect(await openPortal(shop, licence.customer), 303);

    // A revoked key may have leaked, so it opens only the flow that stops the charges.
    const subscription = await withDeadline(
      shop.billing.stripe.subscriptions.retrieve(licence.subscription),
    );
    if (isCancelled(subscription) || subscription.cancel_at) return alreadyCancelledPage();
    const url = await openPortal(shop, licence.customer, {
      type: "subscription_cancel",
      subscription_cancel: { subscription: subscription.id },
      after_completion: { type: "hosted_confirmation" },
    });
    return context.redirect(url, 303);
  };
}
