import type { Context } from "hono";
import type { Services } from "../services.ts";
import type { StripeSettings } from "../settings.ts";
import type { Billing } from "../stripe/billing.ts";
import type { Links } from "./links.ts";
import type { SendMail } from "./mail.ts";
import type { Page } from "./pages/layout.ts";

/** The dependencies of the shop's routes. */
export interface Shop extends Services {
  settings: StripeSettings;
  billing: Billing;
  links: Links;
  sendMail: SendMail | undefined;
}

/** Answers with a page, or with a redirect. */
export type PageRoute = (context: Context) => Page | Promise<Page | Response>;

/** A posted form's field without the space around it, or "" if it is absent. */
export async function readField(context: Context, name: string): Promise<string> {
  const value = (await context.req.parseBody())[name];
  return typeof value === "string" ? value.trim() : "";
}
