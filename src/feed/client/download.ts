import { errorMessage, InputError } from "../../system/errors.ts";
import { stringAt, tryParseJson } from "../../system/json.ts";
import { MAX_DOCUMENT_BYTES } from "../document.ts";
import { FeedRefusal, type RefusalCause } from "../refusal.ts";
import { isSafeForSecrets } from "../safe-address.ts";

export interface FeedRequest {
  url: string;
  licence: string;
  /** The digest of the verified local copy, which the server need not send again. */
  cachedDigest?: string;
}

export interface Download {
  /** Absent when the server's document has the digest `cachedDigest`. */
  signed?: string;
  notice: string | null;
}

export const LIMITS = { bytes: MAX_DOCUMENT_BYTES, silenceMs: 10_000, totalMs: 120_000 };

const MAX_REDIRECTS = 3;
const MAX_MESSAGE_BYTES = 4096;

const REFUSALS_BY_STATUS: Record<number, [RefusalCause, string]> = {
  401: ["unlicensed", "The licence key was not accepted (401). Give the right one to `feed add`."],
  402: ["lapsed", "The subscription has lapsed (402). Renew it to get updates."],
  429: ["rate-limited", "This licence has asked too often (429). Try again later."],
};

/** Validates a feed's URL. A URL with no path gets `/feed`. */
export function parseFeedUrl(text: string): URL {
  if (!URL.canParse(text)) throw new InputError("The feed's address must start with https://.");
  const url = new URL(text);
  if (!isSafeForSecrets(url)) {
    throw new InputError("A feed must use HTTPS, unless it is on this machine's loopback.");
  }
  if (url.username || url.password) {
    throw new InputError("Leave the credentials out of the address. Set ABP_FEED_TOKEN instead.");
  }
  if (url.pathname === "/") url.pathname = "/feed";
  return url;
}

/** Removes the licence and control characters from a server's message, which is not signed. */
function sanitiseMessage(text: string, licence: string): string {
  return text
    .replaceAll(licence, "[licence]")
    .replace(/[\p{Cc}\p{Cf}]/gu, " ")
    .slice(0, 300);
}

async function requestWithinOrigin(url: URL, init: RequestInit): Promise<Response> {
  let current = url;
  for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
    const response = await fetch(current, { ...init, redirect: "manual" });
    const location = response.headers.get("location");
    if (!location || ![301, 302, 303, 307, 308].includes(response.status)) return response;
    await response.body?.cancel();
    current = new URL(location, current);
    if (current.origin !== url.origin) {
      throw new FeedRefusal(
        "redirected",
        `The server redirects to another origin, ${current.origin}. The licence was not sent there. If the feed has moved, run \`feed add\` with its new address.`,
      );
    }
  }
  throw new FeedRefusal("redirected", `The server redirects more than ${MAX_REDIRECTS} times.`);
}

async function readBody(response: Response, maxBytes: number, onData: () => void): Promise<string> {
  let size = 0;
  const counted = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      onData();
      size += chunk.length;
      if (size > maxBytes)
        throw new FeedRefusal("oversized", `The feed is larger than ${maxBytes} bytes.`);
      controller.enqueue(chunk);
    },
  });
  return new Response(response.body?.pipeThrough(counted)).text();
}

async function toRefusal(response: Response, licence: string): Promise<FeedRefusal> {
  const [cause, message] = REFUSALS_BY_STATUS[response.status] ?? [
    "server-error",
    `The server answered ${response.status}. Check the address, or try again later.`,
  ];
  const serverMessage = await readBody(response, MAX_MESSAGE_BYTES, () => {})
    .then((text) => stringAt(tryParseJson(text), "message"))
    .catch(() => undefined);
  return new FeedRefusal(
    cause,
    serverMessage ? `${message} It says: ${sanitiseMessage(serverMessage, licence)}` : message,
  );
}

/** Downloads the signed document, within size and time limits. Does not verify it. */
export async function download(request: FeedRequest, limits = LIMITS): Promise<Download> {
  const { licence, cachedDigest } = request;
  const url = parseFeedUrl(request.url);
  if (!/^[!-~]+$/.test(licence)) {
    throw new InputError("A licence key is one word, with no spaces. Copy it again.");
  }
  const headers = {
    authorization: `Bearer ${licence}`,
    ...(cachedDigest && { "if-none-match": `W/"${cachedDigest}"` }),
  };
  const controller = new AbortController();
  const abortAfter = (ms: number, what: string): NodeJS.Timeout =>
    setTimeout(() => {
      const message = `The download stalled: it ${what} ${ms / 1000} seconds. Try again later.`;
      controller.abort(new FeedRefusal("stalled", message));
    }, ms);
  const idleTimer = abortAfter(limits.silenceMs, "brought nothing for");
  const totalTimer = abortAfter(limits.totalMs, "was not over after");

  let response: Response | undefined;
  try {
    response = await requestWithinOrigin(url, { headers, signal: controller.signal });
    const serverMessage = response.headers.get("abp-notice");
    const notice = serverMessage && sanitiseMessage(serverMessage, licence);
    if (response.status === 304 && cachedDigest) return { notice };
    if (response.status !== 200) throw await toRefusal(response, licence);
    const body = await readBody(response, limits.bytes, () => idleTimer.refresh());
    return { signed: body.trim(), notice };
  } catch (error) {
    if (error instanceof FeedRefusal) throw error;
    if (controller.signal.aborted) throw controller.signal.reason;
    if (response) throw new FeedRefusal("cut-off", "The download was cut off. Try again.");
    const { cause = error } = error as Error;
    const reason = errorMessage(cause) || (cause as NodeJS.ErrnoException).code;
    throw new FeedRefusal("unreachable", `${url.origin} cannot be reached: ${reason}`);
  } finally {
    clearTimeout(idleTimer);
    clearTimeout(totalTimer);
    controller.abort();
  }
}
