import { createAnthropic } from "@ai-sdk/anthropic";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import {
  type FinishReason,
  type LanguageModel,
  type ProviderMetadata,
  simulateStreamingMiddleware,
  streamText,
  wrapLanguageModel,
} from "ai";
import * as z from "zod";
import type { Endpoint } from "./endpoint.ts";
import { type Fault, NotStreamedError, toFault } from "./fault.ts";
import type { ModelRequest } from "./model-run.ts";
import type { RequestSettings } from "./request-settings.ts";
import { stripReasoning } from "./strip-reasoning.ts";
import { NO_USAGE, replyUsage, type Usage } from "./usage.ts";

export interface Reply {
  /** The answer without any reasoning, or the reason for a refusal. */
  text: string;
  finishReason: FinishReason;
  rawFinishReason?: string;
}

/** What one HTTP request came to. */
export type Attempt = { usage: Usage } & ({ reply: Reply } | { fault: Fault });

const stopDetailsSchema = z.object({ explanation: z.string() });

function refusalExplanation(metadata: ProviderMetadata | undefined): string | undefined {
  return stopDetailsSchema.safeParse(metadata?.anthropic?.stopDetails).data?.explanation;
}

function createModel(
  { api, baseUrl, model, key }: Endpoint,
  { limitName, stream, askForUsage }: RequestSettings,
  onAccepted: () => void,
): LanguageModel {
  const connection = {
    baseURL: baseUrl,
    async fetch(...[address, request]: Parameters<typeof fetch>): Promise<Response> {
      // Following a redirect would send the key to an address that the user did not give.
      const response = await fetch(address, { ...request, redirect: "manual" });
      if (!response.ok) return response;
      onAccepted();
      if (stream && !response.headers.get("content-type")?.includes("text/event-stream")) {
        await response.body?.cancel();
        throw new NotStreamedError("The reply was not a stream.");
      }
      return response;
    },
  };
  const provider =
    api === "anthropic"
      ? createAnthropic({ ...connection, apiKey: key?.value ?? "none" })
      : createOpenAICompatible({
          ...connection,
          name: "endpoint",
          apiKey: key?.value,
          includeUsage: askForUsage,
          transformRequestBody: ({ max_tokens, ...body }) => ({ ...body, [limitName]: max_tokens }),
        });
  const middleware = stream ? [] : simulateStreamingMiddleware();
  return wrapLanguageModel({ model: provider.languageModel(model), middleware });
}

/**
 * Sends one request, once. It sets no temperature or other sampling parameter, because reasoning
 * models reject them. Rejects only if it is aborted.
 */
export async function sendRequest(
  { system, prompt }: ModelRequest,
  endpoint: Endpoint,
  settings: RequestSettings,
  abortSignal: AbortSignal,
): Promise<Attempt> {
  // The library would print its warnings among the results.
  globalThis.AI_SDK_LOG_WARNINGS = false;
  let usage = NO_USAGE;
  try {
    const { fullStream } = streamText({
      model: createModel(endpoint, settings, () => {
        usage = replyUsage(undefined);
      }),
      system,
      prompt,
      maxOutputTokens: settings.outputLimit,
      maxRetries: 0,
      abortSignal,
      // The default prints each error. They are read from the stream instead.
      onError: () => {},
    });
    let text = "";
    for await (const part of fullStream) {
      if (part.type === "error") throw part.error;
      if (part.type === "text-delta") text += part.text;
      if (part.type !== "finish-step") continue;
      const { finishReason, rawFinishReason, providerMetadata } = part;
      usage = replyUsage(part.usage);
      // Without a finish reason, a stream that is whole looks the same as one that broke off.
      if (settings.stream && rawFinishReason === undefined) break;
      const answer = refusalExplanation(providerMetadata) ?? stripReasoning(text);
      return { usage, reply: { text: answer, finishReason, rawFinishReason } };
    }
    throw new Error("The reply broke off before its end.");
  } catch (error) {
    abortSignal.throwIfAborted();
    const fault = toFault(error);
    // A server may quote the key that it refuses.
    const { key } = endpoint;
    const message = key ? fault.message.replaceAll(key.value, "[key]") : fault.message;
    return { usage, fault: { ...fault, message } };
  }
}
