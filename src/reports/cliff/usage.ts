import type { LanguageModelUsage } from "ai";

/** The tokens that a run used, as the endpoint reported them. */
export interface Usage {
  inputTokens: number;
  /** Includes `thinkingTokens`. */
  outputTokens: number;
  thinkingTokens: number;
  /** Replies that came with no count, such as those that broke off. */
  uncountedReplies: number;
}

export const NO_USAGE: Usage = {
  inputTokens: 0,
  outputTokens: 0,
  thinkingTokens: 0,
  uncountedReplies: 0,
};

export const totalTokens = (usage: Usage): number => usage.inputTokens + usage.outputTokens;

export const formatCount = (count: number): string => count.toLocaleString("en");

/** The usage of one reply. */
export function replyUsage(reported: LanguageModelUsage | undefined): Usage {
  if (!reported?.inputTokens) return { ...NO_USAGE, uncountedReplies: 1 };
  const { inputTokens, outputTokens = 0, outputTokenDetails, raw } = reported;
  // Some OpenAI-compatible endpoints count thinking in the total, and not in the output.
  const unlisted = Math.max(0, Number(raw?.total_tokens ?? 0) - inputTokens - outputTokens);
  return {
    inputTokens,
    outputTokens: outputTokens + unlisted,
    thinkingTokens: outputTokenDetails.reasoningTokens || unlisted,
    uncountedReplies: 0,
  };
}

export function addUsage(first: Usage, second: Usage): Usage {
  return {
    inputTokens: first.inputTokens + second.inputTokens,
    outputTokens: first.outputTokens + second.outputTokens,
    thinkingTokens: first.thinkingTokens + second.thinkingTokens,
    uncountedReplies: first.uncountedReplies + second.uncountedReplies,
  };
}
