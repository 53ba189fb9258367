import { workingFolder } from "../../shell/effects.ts";
import { isKnown } from "../../shell/line.ts";
import { withoutOtherRepositories } from "../gate/command-repository.ts";
import { findCheckCommands, matchRuleOnDisk } from "../gate/matching.ts";
import type { Decision } from "../gate/parsed-call.ts";
import { findRepository, projectRootSeenFrom } from "../gate/repository.ts";
import { firstCheckFailure } from "../gate/run-checks.ts";
import { findStagingSteps } from "../gate/staging.ts";
import { stagingSetup } from "./staged-index.ts";

export const decideCheckBefore: Decision = async (rule, parsed, world) => {
  const { commands: matched, named, doubt } = await matchRuleOnDisk(rule, parsed, world);
  const commands = await withoutOtherRepositories(matched, parsed, world);
  if (!named || (matched.length > 0 && commands.length === 0)) return doubt;

  const checks = (rule.params.run ?? []).map((script) => `\`${script}\``).join(" and ");
  const gated = commands.at(-1);
  const steps = findStagingSteps(commands, findCheckCommands(rule, parsed), parsed);
  if (!steps) {
    const reached = await Promise.all(
      commands.map((command) => world.reachesShim?.(rule, command, parsed.line)),
    );
    if (reached.every(Boolean)) {
      return { outcome: "pending", reason: `${checks} runs when ${named} starts.` };
    }
    return {
      outcome: "refuse",
      reason: `This line may change files before ${named}, and ${checks} would not see the change.`,
      instead: `run the earlier commands first, and then ${named} in a call of its own.`,
      isProcedural: true,
    };
  }
  if (!world.run) return { outcome: "pending", reason: `${named} runs only if ${checks} passes.` };

  const folder = gated && isKnown(workingFolder(gated)) ? workingFolder(gated) : parsed.call.cwd;
  const root = await projectRootSeenFrom(folder, world);
  // Staging steps in another repository must not be applied to this one's index.
  const ownRoot = (await findRepository(root, world))?.root;
  const stepRepositories = await Promise.all(
    steps.map((step) => findRepository(step.folder, world)),
  );
  const ownSteps = steps.filter((_, index) => stepRepositories[index]?.root === ownRoot);
  const failure = await firstCheckFailure(rule, world.run, [root], stagingSetup(ownSteps));
  if (!failure) return { outcome: "met", reason: `${checks} passed.` };
  const { reason, instead = "mend what it reports, and try again." } = failure;
  return { outcome: "refuse", reason, instead, isProcedural: Boolean(failure.instead) };
};
