import { APICallError } from "ai";
import { errorCode, errorMessage } from "../../system/errors.ts";

/** Why a request gave no reply. */
export interface Fault {
  kind:
    | "temporary"
    | "silence"
    | "not-streamed"
    | "refusal"
    | "output-limit"
    | "no-credit"
    | "bad-request"
    | "bad-endpoint";
  message: string;
  /** The whole error, because servers differ in where they name a parameter or a code. */
  details: string;
  status?: number;
  headers?: Record<string, string>;
}

/** A request for a stream was answered with something else. */
export class NotStreamedError extends Error {}

/** Faults that servers report with the same status as others, and that only their words identify. */
const KINDS_BY_WORDS: [Fault["kind"], RegExp][] = [
  ["refusal", /"(invalid_prompt|content_filter|content_policy_violation)"|content filtering polic/],
  ["output-limit", /model output limit was reached/],
  ["no-credit", /"insufficient_quota"|credit balance is too low/],
];

/** Node's `fetch` ends a request after five minutes in which nothing arrives. */
function isSilence(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  return /^UND_ERR_(HEADERS|BODY)_TIMEOUT$/.test(errorCode(error) ?? "") || isSilence(error.cause);
}

function findKind(error: unknown, details: string): Fault["kind"] {
  if (error instanceof NotStreamedError) return "not-streamed";
  if (isSilence(error)) return "silence";
  const [kind] = KINDS_BY_WORDS.find(([, words]) => words.test(details)) ?? [];
  if (kind) return kind;
  // Any other error is from a stream that had begun, so the endpoint did accept the request.
  if (!APICallError.isInstance(error) || error.isRetryable) return "temporary";
  const { statusCode = 0 } = error;
  // The library marks a server error at the start of an Anthropic stream as final.
  if (statusCode >= 500) return "temporary";
  return [400, 413, 422].includes(statusCode) ? "bad-request" : "bad-endpoint";
}

/** Classifies what the library threw, or what a server sent as an error event in a stream. */
export function toFault(error: unknown): Fault {
  if (APICallError.isInstance(error)) {
    const { statusCode: status, responseHeaders: headers, responseBody, data } = error;
    const details = responseBody || error.message;
    // For an error in a format that it does not know, the library gives only the status text.
    const isUnparsed = data === undefined && responseBody?.startsWith("{");
    const message = isUnparsed ? details : error.message;
    return { kind: findKind(error, details), message, details, status, headers };
  }
  const details = error instanceof Error ? errorMessage(error) : JSON.stringify(error);
  return { kind: findKind(error, details), message: details, details };
}
