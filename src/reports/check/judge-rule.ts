import type { FileGuard } from "../../kinds/gate/file-guard.ts";
import { globBases, type PathSet, rulePathSet } from "../../kinds/gate/files/path-set.ts";
import { ruleRole } from "../../kinds/kinds.ts";
import type { GateRole } from "../../kinds/role.ts";
import type { Rule } from "../../model/policy.ts";
import { isWithin } from "../../system/paths.ts";
import type { Branch, Fault, RuleJudgement } from "./branch.ts";
import { findCommittedFiles, findMessageFaults } from "./judge-commits.ts";
import { findChangedFiles, findTextFaults, findTurnFaults } from "./judge-files.ts";

const LIMITS = {
  inView: "It is only kept in the model's view.",
  report: "It asks for a report in a session.",
  run: "It has a command to run, and check runs none.",
  calls: "A diff does not show which commands and tools ran.",
  writers: "A diff does not show which command wrote a file.",
  approval: "A diff does not show whether a person agreed.",
  reads: "A diff shows that a secret file was committed, and not that one was read.",
  outside: "Its paths are outside the repository.",
};

const judged = (faults: Fault[]): RuleJudgement => ({ isJudged: true, faults });

/** `changed` has the files that a person should look at instead. */
function notJudged(limit: string, changed: Fault[] = []): RuleJudgement {
  const faults = changed.map(
    (fault): Fault => ({ ...fault, reason: `${fault.reason} ${limit}`, needsReview: true }),
  );
  return { isJudged: false, limit, faults };
}

function isOutsideRepository({ literals, searchFolders }: PathSet, { top }: Branch): boolean {
  const places = [...literals, ...searchFolders];
  return places.length > 0 && !places.some((path) => isWithin(top, path) || isWithin(path, top));
}

function judgeGuardedFiles(rule: Rule, guard: FileGuard, branch: Branch): RuleJudgement {
  const set = guard.pathSet(rule, [branch.world.projectRoot], branch.world);
  if (isOutsideRepository(set, branch)) return notJudged(LIMITS.outside);
  if (guard.text) return judged(findTextFaults(rule, set, guard.text, branch));
  const changed = findChangedFiles(set, guard.allowsNewFiles?.(rule) ?? false, branch);
  return guard.hasWriters?.(rule) ? notJudged(LIMITS.writers, changed) : judged(changed);
}

function judgeCommittedFiles(rule: Rule, role: GateRole, branch: Branch): RuleJudgement {
  const set = rulePathSet(rule, globBases([branch.world.projectRoot], branch.world));
  if (isOutsideRepository(set, branch)) return notJudged(LIMITS.outside);
  const committed = findCommittedFiles(set, branch);
  if (role.keepsOutOfCommits) return judged(committed.map(({ isNew, ...fault }) => fault));
  // A team may keep a secret file in git on purpose, for example an encrypted one.
  const reason = "A commit changes this secret file, which git already had.";
  const faults = committed.map(
    ({ isNew, ...fault }): Fault => (isNew ? fault : { ...fault, reason, needsReview: true }),
  );
  return { isJudged: true, limit: LIMITS.reads, faults };
}

function judgeGate(rule: Rule, role: GateRole, branch: Branch): RuleJudgement {
  const { world } = branch;
  const { guardsFiles, findMessageFault } = role;
  if (guardsFiles) return judgeGuardedFiles(rule, guardsFiles, branch);
  if (role.keepsOutOfCommits || role.deniesAccess === "read")
    return judgeCommittedFiles(rule, role, branch);
  if (findMessageFault)
    return judged(findMessageFaults((message) => findMessageFault(rule, message, world), branch));
  const asked = role.filesToAskAbout?.(rule, [world.projectRoot], world);
  return asked
    ? notJudged(LIMITS.approval, findChangedFiles(asked, false, branch))
    : notJudged(LIMITS.calls);
}

/** Judges a branch by one rule, as far as its kind's role allows. */
export function judgeRule(rule: Rule, branch: Branch): RuleJudgement {
  const role = ruleRole(rule);
  switch (role.acts) {
    case "before-call":
      return judgeGate(rule, role, branch);
    case "on-turn-changes":
      return judged(findTurnFaults(rule, role, branch));
    case "at-turn-end":
      return notJudged(LIMITS.run);
    case "with-report":
      return notJudged(LIMITS.report);
    case "in-view":
      return notJudged(LIMITS.inView);
  }
}
