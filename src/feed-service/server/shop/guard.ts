import type { Context, MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { every } from "hono/combine";
import { secureHeaders } from "hono/secure-headers";
import { createRateLimiter } from "../rate-limit.ts";
import type { Shop } from "./page-route.ts";
import { COPY_SCRIPT_SOURCE, render } from "./pages/layout.ts";
import { busyPage, crossSitePage, tooLargePage } from "./pages/problems.ts";

const MAX_FORM_BYTES = 4 * 1024;
const PAGES_PER_MINUTE = 300;

export const pageHeaders: MiddlewareHandler = every(
  secureHeaders({
    // With `no-referrer`, a browser would post our own forms with `Origin: null`.
    referrerPolicy: "same-origin",
    contentSecurityPolicy: {
      defaultSrc: ["'none'"],
      styleSrc: ["'unsafe-inline'"],
      scriptSrc: [COPY_SCRIPT_SOURCE],
      frameAncestors: ["'none'"],
    },
  }),
  (context, next) => {
    context.header("Cache-Control", "no-store");
    return next();
  },
);

/** A request with neither header is not a browser's, so no other site can have caused it. */
function isCrossSitePost({ req }: Context, origin: string): boolean {
  if (req.method !== "POST") return false;
  const site = req.header("sec-fetch-site");
  if (site) return site !== "same-origin" && site !== "none";
  return (req.header("origin") ?? origin) !== origin;
}

/**
 * Refuses other sites' forms, and limits body size and request rate. Anyone can make these pages
 * call Stripe, and exhausting Stripe's rate limit would break the webhooks.
 */
export function guardPages({ now, settings }: Shop): MiddlewareHandler {
  const secondsToWait = createRateLimiter(PAGES_PER_MINUTE, 60_000);
  return every(
    pageHeaders,
    bodyLimit({
      maxSize: MAX_FORM_BYTES,
      onError: (context) => render(context, settings, tooLargePage()),
    }),
    async (context, next) => {
      if (isCrossSitePost(context, settings.origin)) {
        return render(context, settings, crossSitePage());
      }
      const wait = secondsToWait(context.req.path, now());
      if (wait === 0) return next();
      context.header("Retry-After", `${wait}`);
      return render(context, settings, busyPage(wait));
    },
  );
}
