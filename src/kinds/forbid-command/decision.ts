import { matchRuleOnDisk } from "../gate/matching.ts";
import type { Decision } from "../gate/parsed-call.ts";

export const decideForbidCommand: Decision = async (rule, parsed, world) => {
  const { named, doubt } = await matchRuleOnDisk(rule, parsed, world);
  if (!named) return doubt;
  return {
    outcome: "refuse",
    reason: `This would run ${named}.`,
    instead: "do the task without it, or ask the person to run it. Do not try another spelling.",
  };
};
