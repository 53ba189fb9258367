import { isKnown } from "../../shell/line.ts";
import { matchesWildcard } from "../../shell/wildcards.ts";
import { globMatcher } from "../gate/files/path-set.ts";
import { type Decision, unknownIfOpaque } from "../gate/parsed-call.ts";
import { cannotTell } from "../gate/verdict.ts";
import { concernsProject, findBranchUpdates } from "./updates.ts";

export const decideProtectBranch: Decision = async ({ params }, parsed, world) => {
  let doubt = unknownIfOpaque(parsed);
  for (const update of await findBranchUpdates(parsed, world)) {
    const { verb, branch } = update;
    const hit = params.branch?.find(
      (glob) =>
        matchesWildcard(glob, branch) ||
        matchesWildcard(branch, glob) ||
        (/[?[{]/.test(glob) && globMatcher(glob)(branch)),
    );
    // Asked last, because it reads the disk and most updates are to other branches.
    if ((hit || !isKnown(branch)) && !(await concernsProject(update, parsed, world))) continue;
    if (hit && branch) {
      return {
        outcome: "refuse",
        reason: `This would ${verb} \`${/^[\w./-]+$/.test(branch) ? branch : hit}\`.`,
        instead: "work on another branch (`git switch -c NAME`), and push that one by name.",
      };
    }
    if (!isKnown(branch)) doubt ??= cannotTell("the branch is not known");
  }
  return doubt;
};
