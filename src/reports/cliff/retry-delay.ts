import type { Fault } from "./fault.ts";

const FIRST_DELAY_MS = 2000;
/** Four delays that start here add up to more than a minute, the period of most rate limits. */
const FIRST_RATE_LIMIT_DELAY_MS = 5000;

function requestedDelay(headers: Record<string, string>): number | undefined {
  const { "retry-after-ms": milliseconds = "", "retry-after": after = "", date = "" } = headers;
  const number = /^\d+(\.\d+)?$/;
  if (number.test(milliseconds)) return Number(milliseconds);
  if (number.test(after)) return Number(after) * 1000;
  // The server's own time is preferred, because this machine's clock may differ from it.
  const untilDate = Date.parse(after) - (Date.parse(date) || Date.now());
  return untilDate > 0 ? untilDate : undefined;
}

/**
 * The milliseconds to wait before another try. The library's own retries are not used: they ignore
 * a `Retry-After` of a minute or more, wait in silence, and do not cover a stream that breaks off.
 */
export function retryDelay({ status, headers = {} }: Fault, earlierRetries: number): number {
  const first = status === 429 ? FIRST_RATE_LIMIT_DELAY_MS : FIRST_DELAY_MS;
  return requestedDelay(headers) ?? first * 2 ** earlierRetries;
}
