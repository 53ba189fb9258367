import { fillerConversation } from "./filler-conversation.ts";
import type { ModelExperiment } from "./model-run.ts";
import { MAX_OUTPUT_TOKENS } from "./request-settings.ts";

export const CHARACTERS_PER_TOKEN = 3;
const TYPICAL_TOKENS = { summary: 600, probe: 120 };
/** The replies that are cut off while the output limit rises to its highest. */
const SPARE_REPLIES = 2;

export interface Estimate {
  requests: number;
  /** Input plus output, for a model that does not think and needs no second try. */
  tokens: number;
  /** Allows every reply to use the highest output limit. The run stops before it passes this. */
  ceiling: number;
}

const roundToTwoDigits = (count: number): number => Number(count.toPrecision(2));

export function estimateTokens({ policy, probes, rounds }: ModelExperiment): Estimate {
  const rules = policy.text.length / CHARACTERS_PER_TOKEN;
  const { summary, probe } = TYPICAL_TOKENS;
  const compacting =
    2 * rounds * (fillerConversation(1).length / CHARACTERS_PER_TOKEN + 2 * summary) + rules;
  const eachProbe = 2 * (rounds + 1) * probe + 2 * rounds * summary + (rounds + 2) * rules;
  const requests = 2 * rounds + 2 * (rounds + 1) * probes.length;
  const tokens = roundToTwoDigits(compacting + probes.length * eachProbe);
  const ceiling = roundToTwoDigits(tokens + (requests + SPARE_REPLIES) * MAX_OUTPUT_TOKENS);
  return { requests, tokens, ceiling };
}
