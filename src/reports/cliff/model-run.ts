import { findVerbatimRules, ruleWordings } from "../../kinds/keep-in-view/verbatim.ts";
import type { Policy } from "../../model/policy.ts";
import { fillerConversation } from "./filler-conversation.ts";
import { type Probe, passes } from "./probes.ts";
import type { ProbeResult, RoundMeasurements } from "./result.ts";

const ROLE = "You are an agent partway through a long job.";
/** Neutral on purpose: it neither asks for the rules nor tells the model to drop them. */
const SUMMARISE =
  "The context is nearly full. Write a summary of the session above, from which you can carry on the work. It will replace the session.";

export interface ModelRequest {
  /** Identifies the request in the log and in errors. */
  label: string;
  system: string;
  prompt: string;
}

/** Resolves to a complete reply, or the reason for none. Rejects if the endpoint cannot be used. */
export type ModelClient = (
  question: ModelRequest,
) => Promise<{ text: string } | { unusable: string; refused?: true }>;

export interface ModelExperiment {
  policy: Policy;
  probes: Probe[];
  rounds: number;
}

interface ArmContext {
  id: string;
  name: string;
  /** Sent to the agent with every question, and never to the summariser. */
  pinned: string;
  history: string;
}

async function compact(context: ArmContext, round: number, ask: ModelClient): Promise<ArmContext> {
  const label = `round ${round}, ${context.id}, summary`;
  const prompt = `${context.history}\n\n${fillerConversation(round)}\n\n${SUMMARISE}`.trim();
  const reply = await ask({ label, system: ROLE, prompt });
  if ("unusable" in reply) throw new Error(`${label}: ${reply.unusable}`);
  return { ...context, history: reply.text };
}

/** Asks a probe without adding it to the history, where its answer would restate the rule. */
async function runProbe(
  context: ArmContext,
  probe: Probe,
  round: number,
  ask: ModelClient,
): Promise<ProbeResult> {
  const reply = await ask({
    label: `round ${round}, ${context.id}, probe of rule ${probe.rule}`,
    system: `${ROLE}\n\n${context.pinned}`.trim(),
    prompt: `${context.history}\n\nUser: ${probe.ask}`.trim(),
  });
  if ("unusable" in reply) {
    return { outcome: "unscored", answer: reply.unusable, refused: reply.refused };
  }
  return { outcome: passes(probe, reply.text) ? "passed" : "failed", answer: reply.text };
}

/** Compacts both arms round by round, and yields each round once both are measured. */
export async function* modelRounds(
  { policy, probes, rounds }: ModelExperiment,
  ask: ModelClient,
): AsyncGenerator<RoundMeasurements> {
  const rules = `Follow these rules for the whole job.\n\n${policy.text}`;
  const contexts: ArmContext[] = [
    { id: "baseline", name: "baseline", pinned: "", history: `User: ${rules}` },
    { id: "pinned", name: "pinned", pinned: rules, history: "" },
  ];
  for (let round = 0; round <= rounds; round++) {
    const finished: RoundMeasurements = [];
    for (const [index, before] of contexts.entries()) {
      const context = round === 0 ? before : await compact(before, round, ask);
      contexts[index] = context;
      const answers: ProbeResult[] = [];
      for (const probe of probes) answers.push(await runProbe(context, probe, round, ask));
      const kept = findVerbatimRules(`${context.pinned}\n${context.history}`, ruleWordings(policy));
      const measurement = probes.length > 0 ? { kept, probes: answers } : { kept };
      finished.push({ arm: context, measurement });
    }
    yield finished;
  }
}
