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
import type { Ask } from "./model-run.ts";
import type { Log } from "./result.ts";

/** For rate limits and server errors. The library backs off, and honours `Retry-After`. */
const RETRIES = 4;
/** The limit on the reply in each try at a whole one. A cut-off reply doubles it. */
const FIRST_OUTPUT_TOKENS = 4096;
const TRIES = 3;

function modelOf({ api, baseUrl, model, key }: Endpoint, log: Log): LanguageModel {
  const settings = {
    baseURL: baseUrl,
    async fetch(...[address, request]: Parameters<typeof fetch>): Promise<Response> {
      // Following a redirect would hand the key to an address that nobody gave.
      const response = await fetch(address, { ...request, redirect: "manual" });
      if (!response.ok) log({ event: "http-error", status: response.status });
      return response;
    },
  };
  const provider =
    api === "anthropic"
      ? createAnthropic({ ...settings, apiKey: key?.value ?? "none" })
      : createOpenAICompatible({ ...settings, name: "endpoint", apiKey: key?.value });
  // A rule that a local model only mulls over in <think> is not in its summary.
  const middleware = extractReasoningMiddleware({ tagName: "think" });
  return wrapLanguageModel({ model: provider.languageModel(model), middleware });
}

function explained(error: unknown, label: string, { key, baseUrl }: Endpoint): Error {
  // A server may quote the key that it refuses.
  const said = key ? errorMessage(error).replaceAll(key.value, "[key]") : errorMessage(error);
  if (!APICallError.isInstance(error) || error.isRetryable) return new Error(`${label}: ${said}`);
  return new InputError(
    `${label}: ${baseUrl} answered ${error.statusCode} (${said}). Check --base-url, --api, --model and ${key?.variable ?? "ABP_API_KEY"}.`,
  );
}

/** Asks the endpoint, and tries again after an empty or cut-off reply. */
export function createModelClient(endpoint: Endpoint, log: Log, abortSignal: AbortSignal): Ask {
  // The library would print its warnings among the results.
  globalThis.AI_SDK_LOG_WARNINGS = false;
  const model = modelOf(endpoint, log);
  return async ({ label, system, prompt }) => {
    let maxOutputTokens = FIRST_OUTPUT_TOKENS;
    let fault = "";
    for (let tries = 0; tries < TRIES; tries++) {
      const request = { model, system, prompt, maxOutputTokens, maxRetries: RETRIES, abortSignal };
      const reply = await generateText(request).catch((error: unknown) => {
        throw explained(error, label, endpoint);
      });
      const { finishReason, rawFinishReason, usage } = reply;
      const text = reply.text.trim();
      log({ event: "reply", label, system, prompt, text, finishReason, tokens: usage.totalTokens });
      // Some local servers give no reason, or a word of their own, for an ordinary end.
      const ended = finishReason === "stop" || /^(eos\w*)?$/.test(rawFinishReason ?? "");
      if (ended && text) return { text };
      fault = ended ? "empty" : `cut off (${rawFinishReason})`;
      if (finishReason === "length") maxOutputTokens *= 2;
    }
    return { unusable: `the reply was ${fault} after ${TRIES} tries` };
  };
}
