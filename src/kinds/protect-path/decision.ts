import { type PathSet, pathSetOfRule } from "../files/path-set.ts";
import { judgeChanges } from "../files/reach.ts";
import { rootsOf } from "../repository.ts";
import type { Decision } from "../subject.ts";

const INSTEAD = "leave it as it is. If it has to change, ask the person to change it.";

export const decideProtectPath: Decision = (rule, subject, world) => {
  const setOf = async (): Promise<PathSet> => {
    const anchors = { roots: await rootsOf(subject, world), home: world.home };
    return pathSetOfRule(rule, anchors);
  };
  return judgeChanges(setOf, INSTEAD, subject, world);
};
