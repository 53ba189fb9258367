import { judgeChanges } from "../gate/files/judge-changes.ts";
import { type PathSet, pathSetFromGlobs } from "../gate/files/path-set.ts";
import { matchRuleOnDisk } from "../gate/matching.ts";
import type { Decision } from "../gate/parsed-call.ts";

const MUST_APPROVE = ", which a person must approve first.";

export const decideAskFirst: Decision = async (rule, parsed, world) => {
  const { named, doubt } = await matchRuleOnDisk(rule, parsed, world);
  if (named) return { outcome: "ask", reason: `This would run ${named}${MUST_APPROVE}` };
  const { path } = rule.params;
  if (!path) return doubt;
  const pathSet = (roots: string[]): PathSet =>
    pathSetFromGlobs(path, [], { roots, home: world.home });
  const change = await judgeChanges({ pathSet, instead: "" }, parsed, world);
  if (change?.outcome !== "refuse") return doubt ?? change;
  return { outcome: "ask", reason: change.reason.replace(/\.$/, MUST_APPROVE) };
};
