import type { TextGuard } from "../../kinds/gate/file-guard.ts";
import type { PathSet } from "../../kinds/gate/files/path-set.ts";
import type { TurnChangesRole } from "../../kinds/role.ts";
import type { Rule } from "../../model/policy.ts";
import { LimitError } from "../../shell/limits.ts";
import { type Content, contentReader, MAX_TEXT_MEGABYTES, type ReadContent } from "./blobs.ts";
import { absolutePath, type Branch, type Fault, memberTest } from "./branch.ts";
import { findBrokenLines, findFirstChangedLine } from "./find-lines.ts";
import { changedPaths, type FileChange } from "./history.ts";

/** The changes within a set. A move into it is an addition, and a move out of it a deletion. */
function changesWithin(set: PathSet, branch: Branch): FileChange[] {
  const isMember = memberTest(branch, set);
  return branch.changes
    .map(({ from, to }) => ({
      from: from && isMember(from.path) ? from : undefined,
      to: to && isMember(to.path) ? to : undefined,
    }))
    .filter(({ from, to }) => from || to);
}

function readerFor(changes: FileChange[], { top }: Branch): ReadContent {
  return contentReader(
    top,
    changes.flatMap(({ from, to }) => [from, to]),
  );
}

const textOrEmpty = (content: Content): string => ("text" in content ? content.text : "");

/** Each file of the set that the branch adds, changes, moves or deletes. */
export function findChangedFiles(set: PathSet, allowsNewFiles: boolean, branch: Branch): Fault[] {
  const changes = changesWithin(set, branch).filter(({ from }) => from || !allowsNewFiles);
  const read = readerFor(changes, branch);
  return changes.map(({ from, to }) => {
    if (!from) return { file: to?.path, line: 1, reason: "The branch adds this file." };
    const file = from.path;
    if (!to) return { file, line: 1, reason: "The branch deletes this file, or moves it away." };
    if (to.path !== file)
      return { file, line: 1, reason: `The branch moves this file to \`${to.path}\`.` };
    const line = findFirstChangedLine(textOrEmpty(read(from)), textOrEmpty(read(to)));
    return { file, line, reason: "The branch changes this file." };
  });
}

/** Why a person should look at a file that was not read. A file that was never text needs no look. */
function describeUnread(before: Content, after: Content): string | undefined {
  if ([before, after].some((each) => "unread" in each && each.unread === "large"))
    return `This file is over ${MAX_TEXT_MEGABYTES} MB, and was not read.`;
  if ("unread" in after && textOrEmpty(before))
    return "This file was text and is now binary, so it was not read.";
  return undefined;
}

/** Each line of the set's files at which the branch breaks a rule on content. */
export function findTextFaults(
  rule: Rule,
  set: PathSet,
  guard: TextGuard,
  branch: Branch,
): Fault[] {
  const changes = changesWithin(set, branch).filter(({ from, to }) => from?.blob !== to?.blob);
  const read = readerFor(changes, branch);
  const findPattern = (before: string, after: string): string | undefined =>
    guard.findBrokenPattern(rule, { before: () => before, after }, branch.world);

  return changes.flatMap(({ from, to }): Fault[] => {
    const file = (to ?? from)?.path;
    const [before, after] = [read(from), read(to)];
    const unread = describeUnread(before, after);
    if (unread) return [{ file, line: 1, reason: unread, needsReview: true }];
    if ("unread" in after) return [];
    try {
      return findBrokenLines(textOrEmpty(before), after.text, findPattern).map(
        ({ line, pattern }) => ({
          file,
          line,
          reason: guard.describe(`\`${pattern}\``, "this file"),
        }),
      );
    } catch (error) {
      if (!(error instanceof LimitError)) throw error;
      return [{ file, line: 1, reason: `This file cannot be judged: ${error.message}.` }];
    }
  });
}

/** Judges the branch as one turn. */
export function findTurnFaults(rule: Rule, role: TurnChangesRole, branch: Branch): Fault[] {
  const { top, world, changes } = branch;
  const findReason = (paths: string[]): string | undefined => {
    const changed = paths.map((path) => absolutePath(branch, path));
    // A reason names files from `projectRoot`, and here all are named from the repository's root.
    const ruling = role.decide(rule, changed, world.projectRoot, { ...world, projectRoot: top });
    return ruling?.outcome === "refuse" ? ruling.reason : undefined;
  };
  const paths = changes.flatMap(changedPaths);
  const reason = findReason(paths);
  return reason ? [{ file: paths.find((path) => findReason([path])), line: 1, reason }] : [];
}
