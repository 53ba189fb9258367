import { judgeChanges } from "../gate/files/judge-changes.ts";
import { rulePathSet } from "../gate/files/path-set.ts";
import type { Decision } from "../gate/parsed-call.ts";

const INSTEAD = "leave it as it is. If it has to change, ask the person to change it.";

export const decideProtectPath: Decision = (rule, parsed, world) =>
  judgeChanges((roots) => rulePathSet(rule, { roots, home: world.home }), INSTEAD, parsed, world);
