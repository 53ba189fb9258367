import { matchRuleOnDisk } from "../gate/matching.ts";
import type { Decision } from "../gate/parsed-call.ts";

export const decideAskFirst: Decision = async (rule, parsed, world) => {
  const { named, doubt } = await matchRuleOnDisk(rule, parsed, world);
  if (!named) return doubt;
  return { outcome: "ask", reason: `This would run ${named}, which a person must approve first.` };
};
