import { createAnthropic } from "@ai-sdk/anthropic";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import {
  APICallError,
  extractReasoningMiddleware,
  generateText,
  type LanguageModel,
  wrapLanguageModel,
} from "ai";
import { errorMessage, InputError } from "../../system/errors.ts";
import type { Endpoint } from "./endpoint.ts";
import type { ModelClient } from "./model-run.ts";
import type { RunLog } from "./result.ts";

/** For rate limits and server errors. The library backs off, and honours `Retry-After`. */
const RETRIES = 4;
/** The output limit for the first try. It doubles after each reply that hits it. */
const FIRST_OUTPUT_TOKENS = 4096;
const TRIES = 3;

function createModel({ api, baseUrl, model, key }: Endpoint, log: RunLog): LanguageModel {
  const settings = {
    baseURL: baseUrl,
    async fetch(...[address, request]: Parameters<typeof fetch>): Promise<Response> {
      // Following a redirect would send the key to an address that the user did not give.
      const response = await fetch(address, { ...request, redirect: "manual" });
      if (!response.ok) log({ event: "http-error", status: response.status });
      return response;
    },
  };
  const provider =
    api === "anthropic"
      ? createAnthropic({ ...settings, apiKey: key?.value ?? "none" })
      : createOpenAICompatible({ ...settings, name: "endpoint", apiKey: key?.value });
  // Drop a local model's <think> block: a rule that appears only there is not in the summary.
  const middleware = extractReasoningMiddleware({ tagName: "think" });
  return wrapLanguageModel({ model: provider.languageModel(model), middleware });
}

function toUserError(error: unknown, label: string, { key, baseUrl }: Endpoint): Error {
  // A server may quote the key that it refuses.
  const message = key ? errorMessage(error).replaceAll(key.value, "[key]") : errorMessage(error);
  if (!APICallError.isInstance(error) || error.isRetryable)
    return new Error(`${label}: ${message}`);
  return new InputError(
    `${label}: ${baseUrl} answered ${error.statusCode} (${message}). Check --base-url, --api, --model and ${key?.variable ?? "ABP_API_KEY"}.`,
  );
}

/** Creates a client for the endpoint that retries after an empty or cut-off reply. */
export function createModelClient(
  endpoint: Endpoint,
  log: RunLog,
  abortSignal: AbortSignal,
): ModelClient {
  // The library would print its warnings among the results.
  globalThis.AI_SDK_LOG_WARNINGS = false;
  const model = createModel(endpoint, log);
  return async ({ label, system, prompt }) => {
    let maxOutputTokens = FIRST_OUTPUT_TOKENS;
    let problem = "";
    for (let tries = 0; tries < TRIES; tries++) {
      const request = { model, system, prompt, maxOutputTokens, maxRetries: RETRIES, abortSignal };
      const reply = await generateText(request).catch((error: unknown) => {
        throw toUserError(error, label, endpoint);
      });
      const { finishReason, rawFinishReason, usage } = reply;
      const text = reply.text.trim();
      log({ event: "reply", label, system, prompt, text, finishReason, tokens: usage.totalTokens });
      // Some local servers report a normal end with no finish reason, or with a non-standard one.
      const ended = finishReason === "stop" || /^(eos\w*)?$/.test(rawFinishReason ?? "");
      if (ended && text) return { text };
      problem = ended ? "empty" : `cut off (${rawFinishReason})`;
      if (finishReason === "length") maxOutputTokens *= 2;
    }
    return { unusable: `the reply was ${problem} after ${TRIES} tries` };
  };
}
