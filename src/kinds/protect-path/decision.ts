import { type PathSet, rulePathSet } from "../gate/files/path-set.ts";
import { judgeChanges } from "../gate/files/reach.ts";
import type { Decision } from "../gate/parsed-call.ts";
import { ruleRoots } from "../gate/repository.ts";

const INSTEAD = "leave it as it is. If it has to change, ask the person to change it.";

export const decideProtectPath: Decision = (rule, subject, world) => {
  const setOf = async (): Promise<PathSet> => {
    const anchors = { roots: await ruleRoots(subject, world), home: world.home };
    return rulePathSet(rule, anchors);
  };
  return judgeChanges(setOf, INSTEAD, subject, world);
};
