import { matchRule } from "../gate/matching.ts";
import type { Decision } from "../gate/parsed-call.ts";

export const decideAskFirst: Decision = async (rule, parsed) => {
  const { named, doubt } = matchRule(rule, parsed);
  if (!named) return doubt;
  return { outcome: "ask", reason: `This would run ${named}, which a person must approve first.` };
};
