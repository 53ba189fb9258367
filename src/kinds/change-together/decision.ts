import { displayPath } from "../gate/files/display-path.ts";
import { globBases, pathSetFromGlobs, rulePathSet } from "../gate/files/path-set.ts";
import type { TurnChangesRole } from "../role.ts";

export const watchedFiles: TurnChangesRole["watchedFiles"] = ({ params }, roots, world) =>
  pathSetFromGlobs([...(params.path ?? []), ...(params.with ?? [])], [], globBases(roots, world));

export const decideChangeTogether: TurnChangesRole["decide"] = (rule, changed, root, world) => {
  const bases = globBases([root], world);
  const companions = rule.params.with ?? [];
  const path = changed.find(rulePathSet(rule, bases).has);
  if (!path) return undefined;
  const named = companions.map((glob) => `\`${glob}\``).join(" or ");
  if (changed.some(pathSetFromGlobs(companions, [], bases).has))
    return { outcome: "met", reason: `${named} changed too.` };
  return {
    outcome: "refuse",
    reason: `${displayPath(path, world)} changed, and ${named} did not.`,
    instead: `change ${named} to match before you finish. If nothing there needs to change, tell the person why.`,
  };
};
