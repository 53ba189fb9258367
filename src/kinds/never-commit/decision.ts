import { findCommits } from "../gate/commits.ts";
import { displayPath } from "../gate/files/display-path.ts";
import { globBases, rulePathSet } from "../gate/files/path-set.ts";
import { type Decision, oncePerCall, unknownIfOpaque } from "../gate/parsed-call.ts";
import { findStagingSteps } from "../gate/staging.ts";
import { cannotTell } from "../gate/verdict.ts";
import { rootsAround } from "../gate/worktrees.ts";
import { listCommitted } from "./committed-files.ts";

export const decideNeverCommit: Decision = async (rule, parsed, world) => {
  let doubt = unknownIfOpaque(parsed);
  for (const [index, commit] of (await findCommits(parsed, world)).entries()) {
    if (!findStagingSteps([commit], [], parsed)) {
      doubt ??= cannotTell("the line may change files before it commits");
      if (await world.reachesShim?.(rule, commit, parsed.line)) continue;
    }
    const files = await oncePerCall(parsed, `committed ${index}`, () =>
      listCommitted(commit, parsed, world),
    );
    const roots = await rootsAround(files, parsed, world);
    const path = files.find(rulePathSet(rule, globBases(roots, world)).has);
    if (!path) continue;
    return {
      outcome: "refuse",
      reason: `This would commit ${displayPath(path, world)}.`,
      instead:
        "stage the other files by name. If it is staged already, take it out with `git restore --staged`.",
    };
  }
  return doubt;
};
