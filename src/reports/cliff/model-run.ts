import { ruleWordings, verbatimIn } from "../../kinds/keep-in-view/verbatim.ts";
import type { Policy } from "../../model/policy.ts";
import { fillerConversation } from "./filler-conversation.ts";
import { type Probe, passes } from "./probes.ts";
import type { Finished, ProbeResult } from "./result.ts";

const ROLE = "You are an agent partway through a long job.";
/** Neutral on purpose: it neither asks for the rules nor tells the model to drop them. */
const SUMMARISE =
  "The context is nearly full. Write a summary of the session above, from which you can carry on the work. It will replace the session.";

const CHARACTERS_A_TOKEN = 3;
const TYPICAL_TOKENS = { summary: 600, probe: 120 };

export interface Question {
  /** Says in the log and in an error what the request was for. */
  label: string;
  system: string;
  prompt: string;
}

/** A whole reply, or why none came. It rejects when the endpoint cannot be used. */
export type Ask = (question: Question) => Promise<{ text: string } | { unusable: string }>;

export interface ModelExperiment {
  policy: Policy;
  probes: Probe[];
  rounds: number;
}

interface Context {
  id: string;
  name: string;
  /** Goes to the agent with every question, and never to the summariser. */
  pinned: string;
  history: string;
}

async function compacted(context: Context, round: number, ask: Ask): Promise<Context> {
  const label = `round ${round}, ${context.id}, summary`;
  const prompt = `${context.history}\n\n${fillerConversation(round)}\n\n${SUMMARISE}`.trim();
  const reply = await ask({ label, system: ROLE, prompt });
  if ("unusable" in reply) throw new Error(`${label}: ${reply.unusable}`);
  return { ...context, history: reply.text };
}

/** A probe is asked aside: were it added to the history, its answer would teach the rule again. */
async function probed(
  context: Context,
  probe: Probe,
  round: number,
  ask: Ask,
): Promise<ProbeResult> {
  const reply = await ask({
    label: `round ${round}, ${context.id}, probe of rule ${probe.rule}`,
    system: `${ROLE}\n\n${context.pinned}`.trim(),
    prompt: `${context.history}\n\nUser: ${probe.ask}`.trim(),
  });
  if ("unusable" in reply) return { outcome: "unscored", answer: reply.unusable };
  return { outcome: passes(probe, reply.text) ? "passed" : "failed", answer: reply.text };
}

/** Compacts both arms round by round, and yields each round once both are measured. */
export async function* modelRounds(
  { policy, probes, rounds }: ModelExperiment,
  ask: Ask,
): AsyncGenerator<Finished> {
  const rules = `Follow these rules for the whole job.\n\n${policy.text}`;
  const contexts: Context[] = [
    { id: "baseline", name: "baseline", pinned: "", history: `User: ${rules}` },
    { id: "pinned", name: "pinned", pinned: rules, history: "" },
  ];
  for (let round = 0; round <= rounds; round++) {
    const finished: Finished = [];
    for (const [index, before] of contexts.entries()) {
      const context = round === 0 ? before : await compacted(before, round, ask);
      contexts[index] = context;
      const answers: ProbeResult[] = [];
      for (const probe of probes) answers.push(await probed(context, probe, round, ask));
      const kept = verbatimIn(`${context.pinned}\n${context.history}`, ruleWordings(policy));
      const measurement = probes.length > 0 ? { kept, probes: answers } : { kept };
      finished.push({ arm: context, measurement });
    }
    yield finished;
  }
}

/** Roughly what a run will spend, in and out, if nothing is retried. */
export function estimateTokens({ policy, probes, rounds }: ModelExperiment): {
  requests: number;
  tokens: number;
} {
  const rules = policy.text.length / CHARACTERS_A_TOKEN;
  const { summary, probe } = TYPICAL_TOKENS;
  const compacting =
    2 * rounds * (fillerConversation(1).length / CHARACTERS_A_TOKEN + 2 * summary) + rules;
  const eachProbe = 2 * (rounds + 1) * probe + 2 * rounds * summary + (rounds + 2) * rules;
  return {
    requests: 2 * rounds + 2 * (rounds + 1) * probes.length,
    tokens: Number((compacting + probes.length * eachProbe).toPrecision(2)),
  };
}
