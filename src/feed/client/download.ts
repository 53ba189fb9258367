import { errorMessage, InputError } from "../../system/errors.ts";
import { stringAt } from "../../system/json.ts";
import { MOST_DOCUMENT_BYTES } from "../document.ts";
import { Refusal, type RefusalCause } from "../refusal.ts";
import { isSafeForSecrets } from "../safe-address.ts";

export interface FeedRequest {
  url: string;
  licence: string;
  /** The digest of a good copy, which the server need not send again. */
  have?: string;
}

export interface Download {
  /** Missing when the server has the same document as `have`. */
  signed?: string;
  notice: string | null;
}

export const LIMITS = { bytes: MOST_DOCUMENT_BYTES, silenceMs: 10_000, totalMs: 120_000 };

const MOST_REDIRECTS = 3;
const MOST_MESSAGE_BYTES = 4096;

const BY_STATUS: Record<number, [RefusalCause, string]> = {
  401: ["unlicensed", "The licence key was not accepted (401). Give the right one to `feed add`."],
  402: ["lapsed", "The subscription has lapsed (402). Renew it to get updates."],
  429: ["rate-limited", "This licence has asked too often (429). Try again later."],
};

/** The address of a feed. A server's own address stands for its `/feed`. */
export function feedAddress(text: string): URL {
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

/** What a server says is not signed, so it may neither drive the terminal nor echo the licence. */
function printable(text: string, licence: string): string {
  return text
    .replaceAll(licence, "[licence]")
    .replace(/[\p{Cc}\p{Cf}]/gu, " ")
    .slice(0, 300);
}

async function requestWithinOrigin(url: URL, init: RequestInit): Promise<Response> {
  let at = url;
  for (let hops = 0; hops <= MOST_REDIRECTS; hops++) {
    const response = await fetch(at, { ...init, redirect: "manual" });
    const location = response.headers.get("location");
    if (!location || ![301, 302, 303, 307, 308].includes(response.status)) return response;
    await response.body?.cancel();
    at = new URL(location, at);
    if (at.origin !== url.origin) {
      throw new Refusal(
        "redirected",
        `The server redirects to another origin, ${at.origin}. The licence was not sent there. If the feed has moved, run \`feed add\` with its new address.`,
      );
    }
  }
  throw new Refusal("redirected", `The server redirects more than ${MOST_REDIRECTS} times.`);
}

async function readBody(response: Response, most: number, onData: () => void): Promise<string> {
  let size = 0;
  const counted = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      onData();
      size += chunk.length;
      if (size > most) throw new Refusal("oversized", `The feed is larger than ${most} bytes.`);
      controller.enqueue(chunk);
    },
  });
  return new Response(response.body?.pipeThrough(counted)).text();
}

async function refusalOf(response: Response, licence: string): Promise<Refusal> {
  const [cause, message] = BY_STATUS[response.status] ?? [
    "server-error",
    `The server answered ${response.status}. Check the address, or try again later.`,
  ];
  const said = await readBody(response, MOST_MESSAGE_BYTES, () => {})
    .then((text) => stringAt(JSON.parse(text), "message"))
    .catch(() => undefined);
  return new Refusal(cause, said ? `${message} It says: ${printable(said, licence)}` : message);
}

/** Fetches the signed document, within a size and a time. It checks nothing of what it holds. */
export async function download(request: FeedRequest, limits = LIMITS): Promise<Download> {
  const { licence, have } = request;
  const url = feedAddress(request.url);
  if (!/^[!-~]+$/.test(licence)) {
    throw new InputError("A licence key is one word, with no spaces. Copy it again.");
  }
  const headers = {
    authorization: `Bearer ${licence}`,
    ...(have && { "if-none-match": `W/"${have}"` }),
  };
  const stop = new AbortController();
  const giveUpAfter = (ms: number, what: string): NodeJS.Timeout =>
    setTimeout(() => {
      const message = `The download stalled: it ${what} ${ms / 1000} seconds. Try again later.`;
      stop.abort(new Refusal("stalled", message));
    }, ms);
  const silence = giveUpAfter(limits.silenceMs, "brought nothing for");
  const total = giveUpAfter(limits.totalMs, "was not over after");

  let response: Response | undefined;
  try {
    response = await requestWithinOrigin(url, { headers, signal: stop.signal });
    const said = response.headers.get("abp-notice");
    const notice = said && printable(said, licence);
    if (response.status === 304 && have) return { notice };
    if (response.status !== 200) throw await refusalOf(response, licence);
    const body = await readBody(response, limits.bytes, () => silence.refresh());
    return { signed: body.trim(), notice };
  } catch (error) {
    if (error instanceof Refusal) throw error;
    if (stop.signal.aborted) throw stop.signal.reason;
    if (response) throw new Refusal("cut-off", "The download was cut off. Try again.");
    const { cause = error } = error as Error;
    const why = errorMessage(cause) || (cause as NodeJS.ErrnoException).code;
    throw new Refusal("unreachable", `${url.origin} cannot be reached: ${why}`);
  } finally {
    clearTimeout(silence);
    clearTimeout(total);
    stop.abort();
  }
}
