/** Common tokenizers split text into these pieces first, and make one token or more of each. */
const PIECE = /[^\s\p{L}\p{N}]?\p{L}+|\p{N}{1,3}|[^\s\p{L}\p{N}]+/gu;
/** Leaves room for a gateway that estimates its counts from the length of the text. */
const TOLERATED_SHARE = 0.75;
/** No context is this small, so a lower count is a placeholder. */
const SMALLEST_CONTEXT = 250;
const CONTEXT_SIZE_STEP = 1024;

/** A low estimate of the tokens in a text. */
export function fewestTokens(text: string): number {
  return text.match(PIECE)?.length ?? 0;
}

/**
 * Whether a server's count of input tokens shows that it dropped part of the prompt. Ollama gives
 * no other sign: https://github.com/ollama/ollama/issues/3839
 */
export function wasTruncated(sent: string, reportedTokens: number): boolean {
  if (reportedTokens < SMALLEST_CONTEXT) return false;
  // A prompt that was cut to fit has the size of the context, so there a small shortfall is enough.
  const isContextSize = reportedTokens % CONTEXT_SIZE_STEP === 0;
  return reportedTokens < fewestTokens(sent) * (isContextSize ? 1 : TOLERATED_SHARE);
}
