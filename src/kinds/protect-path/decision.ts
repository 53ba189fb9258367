import { judgeChanges } from "../gate/files/judge-changes.ts";
import { type PathSet, rulePathSet } from "../gate/files/path-set.ts";
import type { Decision } from "../gate/parsed-call.ts";
import { ruleRoots } from "../gate/repository.ts";

const INSTEAD = "leave it as it is. If it has to change, ask the person to change it.";

export const decideProtectPath: Decision = (rule, parsed, world) => {
  const loadPathSet = async (): Promise<PathSet> => {
    const globBases = { roots: await ruleRoots(parsed, world), home: world.home };
    return rulePathSet(rule, globBases);
  };
  return judgeChanges(loadPathSet, INSTEAD, parsed, world);
};
