import type { Fault } from "./fault.ts";

/** The highest output limit that a run asks for. Thinking counts towards it. */
export const MAX_OUTPUT_TOKENS = 16_384;

/** How requests are written. A run changes these as it learns what the endpoint takes. */
export interface RequestSettings {
  limitName: "max_tokens" | "max_completion_tokens";
  outputLimit: number;
  highestOutputLimit: number;
  stream: boolean;
  /** Whether to send `stream_options`, without which OpenAI reports no usage in a stream. */
  askForUsage: boolean;
}

export const FIRST_SETTINGS: RequestSettings = {
  // OpenAI's reasoning models reject this name and say so. Ollama ignores the newer name without
  // an error, so that cannot be the first: https://github.com/ollama/ollama/issues/7125
  limitName: "max_tokens",
  outputLimit: 4096,
  highestOutputLimit: MAX_OUTPUT_TOKENS,
  stream: true,
  askForUsage: true,
};

export function raiseOutputLimit(settings: RequestSettings): RequestSettings {
  const outputLimit = Math.min(2 * settings.outputLimit, settings.highestOutputLimit);
  return { ...settings, outputLimit };
}

/** Settings that avoid a fault, if it was caused by one that can change. None changes back. */
export function adaptSettings(
  settings: RequestSettings,
  { kind, details }: Fault,
): RequestSettings | undefined {
  const { limitName, outputLimit, stream, askForUsage } = settings;
  if (kind === "not-streamed") return { ...settings, stream: false };
  if (kind !== "bad-request") return undefined;
  if (
    limitName === "max_tokens" &&
    /\b(use|unsupported|not supported)\b.*max_completion_tokens/is.test(details)
  ) {
    return { ...settings, limitName: "max_completion_tokens" };
  }
  if (askForUsage && /stream_options|include_usage/.test(details)) {
    return { ...settings, askForUsage: false };
  }
  // OpenAI streams some models only to organisations that it has verified.
  if (stream && /\bstream(ing)?\b/i.test(details)) return { ...settings, stream: false };
  const isRaised = outputLimit > FIRST_SETTINGS.outputLimit;
  if (isRaised && /max_\w*tokens|context.(length|size|window)/i.test(details)) {
    return { ...settings, outputLimit: outputLimit / 2, highestOutputLimit: outputLimit / 2 };
  }
  return undefined;
}
