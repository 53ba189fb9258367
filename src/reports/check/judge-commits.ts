import type { PathSet } from "../../kinds/gate/files/path-set.ts";
import { UNKNOWN } from "../../shell/line.ts";
import { isWithin } from "../../system/paths.ts";
import { absolutePath, type Branch, type Fault, memberTest } from "./branch.ts";
import { type Commit, changedPaths } from "./history.ts";

/** GitHub makes such a commit to test a pull request, and it never reaches a branch. */
const TEST_MERGE = /^Merge [\da-f]{40,64} into [\da-f]{40,64}\s*$/;

/**
 * Each file of the set that a commit adds or changes, at the first such commit. A later deletion does
 * not help, because the file stays in the history.
 */
export function findCommittedFiles(set: PathSet, branch: Branch): (Fault & { isNew: boolean })[] {
  const isMember = memberTest(branch, set);
  const byPath = new Map<string, Fault & { isNew: boolean }>();
  for (const { id, changes } of branch.commits) {
    for (const { from, to } of changes) {
      if (!to || byPath.has(to.path) || !isMember(to.path)) continue;
      const reason = `A commit ${from ? "changes" : "adds"} this file. Only rewriting that commit takes it out of the history.`;
      byPath.set(to.path, { file: to.path, line: 1, commit: id, reason, isNew: !from });
    }
  }
  return [...byPath.values()];
}

/** A project that shares its repository does not answer for the other projects' commits. */
function isProjectCommit({ changes }: Commit, branch: Branch): boolean {
  const { projectRoot } = branch.world;
  const isInProject = (path: string): boolean => isWithin(projectRoot, absolutePath(branch, path));
  return projectRoot === branch.top || changes.flatMap(changedPaths).some(isInProject);
}

export function findMessageFaults(
  findFault: (message: string) => string | undefined,
  branch: Branch,
): Fault[] {
  return branch.commits
    .filter(({ isMerge, message }) => !(isMerge && TEST_MERGE.test(message)))
    .filter((commit) => isProjectCommit(commit, branch))
    .flatMap(({ id, message }) => {
      // A decision takes this character for text that it cannot see, and would let the message pass.
      const fault = findFault(message.replaceAll(UNKNOWN, "?"));
      return fault ? [{ commit: id, reason: `This commit's message ${fault}.` }] : [];
    });
}
