import type { Rule } from "../../model/policy.ts";
import { judgeChanges } from "../gate/files/judge-changes.ts";
import { globBases, type PathSet, pathSetFromGlobs } from "../gate/files/path-set.ts";
import { matchRuleOnDisk } from "../gate/matching.ts";
import type { Decision } from "../gate/parsed-call.ts";
import type { World } from "../gate/world.ts";

const MUST_APPROVE = ", which a person must approve first.";

function pathSetFor({ params }: Rule, roots: string[], world: World): PathSet {
  return pathSetFromGlobs(params.path ?? [], [], globBases(roots, world));
}

export function filesToAskAbout(rule: Rule, roots: string[], world: World): PathSet | undefined {
  return rule.params.path && pathSetFor(rule, roots, world);
}

export const decideAskFirst: Decision = async (rule, parsed, world) => {
  const { named, doubt } = await matchRuleOnDisk(rule, parsed, world);
  if (named) return { outcome: "ask", reason: `This would run ${named}${MUST_APPROVE}` };
  if (!rule.params.path) return doubt;
  const pathSet = (roots: string[]): PathSet => pathSetFor(rule, roots, world);
  const change = await judgeChanges({ pathSet, instead: "" }, parsed, world);
  if (change?.outcome !== "refuse") return doubt ?? change;
  return { outcome: "ask", reason: change.reason.replace(/\.$/, MUST_APPROVE) };
};
