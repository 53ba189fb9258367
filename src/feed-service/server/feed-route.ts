import type { Context, Handler } from "hono";
import { isCurrent, isRetired, type Validity } from "./licences.ts";
import { createRateLimiter } from "./rate-limit.ts";
import type { Services } from "./services.ts";
import type { ServerSettings } from "./settings.ts";

const HOUR = 3_600_000;
const ACCEPTS_GZIP = /\bgzip\b(?! *; *q=0(\.0*)? *(,|$))/;

function lapsedMessage(licence: Validity, origin: string | undefined): string {
  if (licence.standing === "granted" || !origin) {
    return "The licence has run out. Ask the feed's operator for a new one.";
  }
  if (licence.standing === "pending") return "The payment has not cleared yet. Try again later.";
  if (isRetired(licence)) {
    return `The subscription was cancelled for another one. Get its key at ${origin}/recover`;
  }
  return licence.standing === "ended"
    ? `The subscription has ended. Settle it at ${origin}/billing or subscribe again at ${origin}/`
    : `The subscription is not paid. Check the payment method at ${origin}/billing`;
}

function responseHeaders(
  digest: string,
  licence: Validity,
  origin: string | undefined,
): Record<string, string> {
  // The tag is weak, because the plain and the compressed body share it.
  const headers = {
    etag: `W/"${digest}"`,
    "cache-control": "private, no-cache",
    vary: "Accept-Encoding",
  };
  if (licence.standing !== "overdue") return headers;
  const day = new Date(licence.validUntil ?? 0).toISOString().slice(0, 10);
  const where = origin ? ` at ${origin}/billing` : ".";
  const notice = `A payment failed. Updates stop on ${day} unless it is settled${where}`;
  return { ...headers, "abp-notice": notice };
}

function refuseKey(context: Context, message: string): Response {
  return context.json({ error: "unlicensed", message }, 401, { "WWW-Authenticate": "Bearer" });
}

/** `GET /feed`: the signed document, for a current licence. */
export function feedRoute(services: Services, settings: ServerSettings): Handler {
  const secondsToWait = createRateLimiter(settings.requestsPerHour, HOUR);
  const origin = settings.stripe?.origin;

  return (context) => {
    const key = /^Bearer +(\S+)$/i.exec(context.req.header("authorization") ?? "")?.[1];
    if (!key) return refuseKey(context, "Send the licence key as `Authorization: Bearer KEY`.");
    const { licence, release } = services.access(key);
    if (!licence) {
      const remedy = origin
        ? `Get a new one at ${origin}/recover`
        : "Ask the feed's operator for a new one.";
      return refuseKey(context, `The licence key is unknown, replaced or revoked. ${remedy}`);
    }
    const now = services.now();
    const wait = secondsToWait(licence.id, now);
    if (wait > 0) {
      const message = `A licence may ask ${settings.requestsPerHour} times an hour. Try again in ${wait} seconds.`;
      return context.json({ error: "rate-limited", message }, 429, { "Retry-After": `${wait}` });
    }
    if (!isCurrent(licence, now)) {
      return context.json({ error: "lapsed", message: lapsedMessage(licence, origin) }, 402);
    }
    if (!release) {
      const message = "The operator has not released a feed yet. Try again later.";
      return context.json({ error: "no-release", message }, 503);
    }
    if (!licence.keyUsed) services.licences.markUsed(licence.id);

    const headers = responseHeaders(release.digest, licence, origin);
    if (context.req.header("if-none-match")?.includes(release.digest)) {
      return new Response(null, { status: 304, headers });
    }
    headers["content-type"] = "application/jose";
    return ACCEPTS_GZIP.test(context.req.header("accept-encoding") ?? "")
      ? new Response(release.gzipped, { headers: { ...headers, "content-encoding": "gzip" } })
      : new Response(release.signed, { headers });
  };
}
