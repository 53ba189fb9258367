import { InputError } from "../../system/errors.ts";
import type { Endpoint } from "./endpoint.ts";
import type { Fault } from "./fault.ts";
import { fewestTokens } from "./prompt-truncation.ts";
import { MAX_OUTPUT_TOKENS } from "./request-settings.ts";
import { formatCount } from "./usage.ts";

function contextAdvice(sent: string): string {
  // A real tokenizer can give twice the low estimate.
  const size = 2 ** Math.ceil(Math.log2(2 * fewestTokens(sent) + MAX_OUTPUT_TOKENS));
  return `Give the model a context of ${formatCount(size)} tokens. For Ollama, restart the server with OLLAMA_CONTEXT_LENGTH=${size}, or raise num_ctx if the Modelfile sets it.`;
}

export function truncationError(label: string, sent: string, reportedTokens: number): Error {
  return new InputError(
    `${label}: the server read ${formatCount(reportedTokens)} tokens of a prompt of about ${formatCount(fewestTokens(sent))} or more, so it dropped part of it. ${contextAdvice(sent)}`,
  );
}

/** The error for a fault that another try would not mend. */
export function faultError(label: string, sent: string, fault: Fault, endpoint: Endpoint): Error {
  const { baseUrl, key } = endpoint;
  const { kind, status, message, details } = fault;
  if (kind === "silence") {
    return new Error(
      `${label}: ${baseUrl} sent nothing for five minutes. The request was not sent again, because it may still be charged. Try a faster model or server.`,
    );
  }
  const answered = `${label}: ${baseUrl} answered ${status ?? "with an error"} (${message}).`;
  const variable = key?.variable ?? "ABP_API_KEY";
  if (kind === "no-credit") {
    return new InputError(`${answered} Add credit to the account of the key in ${variable}.`);
  }
  // Google answers a wrong key with 400.
  if (kind !== "bad-request" || /API.key/i.test(details)) {
    return new InputError(`${answered} Check --base-url, --api, --model and ${variable}.`);
  }
  const isTooLong = /context.(length|size|window)|prompt is too long/i.test(details);
  const advice = isTooLong
    ? contextAdvice(sent)
    : "It does not take this request. Try another --model.";
  return new InputError(`${answered} ${advice}`);
}
