import { lstatSync } from "node:fs";
import { dirname } from "pathe";
import type { ParsedCall } from "../../kinds/gate/parsed-call.ts";
import { gitSubcommand } from "../../kinds/gate/read-only.ts";
import { tryOrUndefined } from "../../system/try-or-undefined.ts";
import {
  ABSENT,
  type FileVersion,
  isAbsent,
  isSameVersion,
  versionOnDisk,
} from "./file-version.ts";
import { type Differences, diffCommits, findCommitted, listStashed } from "./git-history.ts";
import type { Snapshot } from "./snapshot.ts";

/** A file's time may be rounded down to this, and a hook starts some time after its call ends. */
const CLOCK_SLACK_MILLISECONDS = 3000;

export interface Change {
  path: string;
  from: FileVersion;
  to: FileVersion;
  /** What the index had, if the call staged the change. */
  stagedFrom?: FileVersion;
  isCommitted?: boolean;
  /** It is in a commit and no longer on disk, as when the call ends on another branch. */
  isOnlyInCommit?: boolean;
  isIgnored?: boolean;
  /** Git did not know the file before the call. */
  wasUntracked?: boolean;
}

/** What git did between two snapshots. */
interface GitWork {
  /** Between the two `HEAD`s. */
  moved: Differences;
  /** In the commits that the call made of its own edits. */
  committed: Differences;
  /** In the stashes that were made, applied or dropped. */
  stashed: Set<string>;
  startedMerge: boolean;
  endedMerge: boolean;
}

const NO_GIT_WORK: GitWork = {
  moved: new Map(),
  committed: new Map(),
  stashed: new Set(),
  startedMerge: false,
  endedMerge: false,
};

function findGitWork(
  { git: before }: Snapshot,
  { git: after }: Snapshot,
  { line }: ParsedCall,
): GitWork {
  if (!before || !after) return NO_GIT_WORK;
  const top = after.repository.root;
  const findGit = (subcommands: string[], words: string[]): string[] | undefined =>
    line.commands.find(
      (command) =>
        subcommands.includes(gitSubcommand(command) ?? "") &&
        command.args.some((word) => words.includes(word)),
    )?.args;
  const [old, current] = [before.mark.stashes, after.mark.stashes];
  // `stash apply` leaves no trace in the repository, and neither does a `stash pop` with conflicts.
  const applying = findGit(["stash"], ["apply", "pop"]);
  const position = Number(applying?.join(" ").match(/(?:\{| )(\d+)\b/)?.[1] ?? 0);
  const stashes = [
    ...old.filter((stash) => !current.includes(stash)),
    ...current.filter((stash) => !old.includes(stash)),
  ];
  const applied = applying && old.at(-1 - position);
  // Stashing the same work twice in one second gives the same commit, and no new entry.
  const repeated =
    findGit(["stash"], ["-u", "--include-untracked", "-a", "--all"]) && current.at(-1);
  const mergesUncommitted = findGit(
    ["merge", "pull", "cherry-pick", "revert"],
    ["--squash", "--no-commit", "-n"],
  );
  const hasMoved = before.head && after.head && before.head !== after.head;
  return {
    moved: hasMoved ? diffCommits(top, before.head, after.head) : new Map(),
    committed: mergesUncommitted ? new Map() : findCommitted(after.repository, before.mark),
    stashed: listStashed(
      top,
      [applied, repeated, ...stashes].filter((stash) => stash !== undefined),
    ),
    startedMerge: after.mark.mergeStamps.some((stamp) => !before.mark.mergeStamps.includes(stamp)),
    endedMerge: before.mark.mergeStamps.some((stamp) => !after.mark.mergeStamps.includes(stamp)),
  };
}

function findChange(
  path: string,
  before: Snapshot,
  after: Snapshot,
  git: GitWork,
): Change | undefined {
  const [was, now] = [before.files[path], after.files[path]];
  const commit = git.committed.get(path);
  const moved = git.moved.get(path);
  if (git.stashed.has(path) || (git.startedMerge && now?.mayBeMerged)) return undefined;
  // Giving up a merge removes the files that it had added.
  if (git.endedMerge && was?.mayBeMerged && !now && !commit) return undefined;
  // Git carried uncommitted work over to the new `HEAD`, or moved `HEAD` and left the file alone.
  if (moved && !commit && (was || (now && isSameVersion(moved.from, now.version))))
    return undefined;
  // The file is now as `HEAD` has it. That counts only if it was committed, or was new and is gone.
  if (!now && !commit && !(was && isAbsent(was.committed) && !versionOnDisk(path)))
    return undefined;

  const from = was?.version ?? commit?.from ?? now?.committed ?? ABSENT;
  const to = now?.version ?? commit?.to ?? ABSENT;
  const isUntouched = was?.version.stamp && was.version.stamp === versionOnDisk(path)?.stamp;
  if (isUntouched || isSameVersion(from, to)) return undefined;
  const stagedFrom = was?.staged ?? now?.committed ?? ABSENT;
  const isStaged = !commit && now && !isSameVersion(stagedFrom, now.staged);
  return {
    path,
    from,
    to,
    stagedFrom: isStaged ? stagedFrom : undefined,
    isCommitted: Boolean(commit),
    isOnlyInCommit: Boolean(commit && !now && !(moved && isSameVersion(moved.to, to))),
    isIgnored: (now ?? was)?.isIgnored,
    wasUntracked: was ? isAbsent(was.staged) && isAbsent(was.committed) : isAbsent(from),
  };
}

/**
 * The changes that a call made itself, as opposed to those that git brought in. A file that was last
 * written before `startedAt` is a person's edit, made while the call waited for approval.
 */
export function findChanges(
  before: Snapshot,
  after: Snapshot,
  parsed: ParsedCall,
  startedAt: number,
): Change[] {
  const git = findGitWork(before, after, parsed);
  const paths = new Set([
    ...Object.keys(before.files),
    ...Object.keys(after.files),
    ...git.committed.keys(),
  ]);
  const earliest = Math.max(before.at, startedAt) - CLOCK_SLACK_MILLISECONDS;
  // A file that comes with a moved folder keeps its time, so a new one is also judged by its folder's.
  const isOlder = (path: string, from: FileVersion): boolean =>
    [path, ...(isAbsent(from) ? [dirname(path)] : [])].every(
      (each) => (tryOrUndefined(() => lstatSync(each).ctimeMs) ?? Infinity) < earliest,
    );
  return [...paths]
    .sort()
    .flatMap((path) => findChange(path, before, after, git) ?? [])
    .filter(({ path, from }) => !isOlder(path, from));
}
