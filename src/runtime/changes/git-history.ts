import { readFileSync } from "node:fs";
import type { Repository } from "../../kinds/gate/repository.ts";
import { runGit } from "../../system/git.ts";
import { tryOrUndefined } from "../../system/try-or-undefined.ts";
import { fileSize } from "../gates/gate-files.ts";
import { type FileVersion, versionInGit, versionOnDisk } from "./file-version.ts";

/** Git writes one of these when it leaves another commit's changes in the files, uncommitted. */
const MERGE_FILES = [
  "MERGE_HEAD",
  "REBASE_HEAD",
  "CHERRY_PICK_HEAD",
  "REVERT_HEAD",
  "SQUASH_MSG",
  "MERGE_MSG",
];
const SUBMODULE_MODE = "160000";

/** Enough of a repository's state to tell later what git has done since. */
export interface HistoryMark {
  reflogBytes: number;
  /** The newest is last. */
  stashes: string[];
  mergeStamps: string[];
}

export type Differences = Map<string, { from: FileVersion; to: FileVersion }>;

/** Each line of a reflog from an offset, as its old commit, its new commit and its message. */
function readReflog(file: string, offset = 0): { from: string; to: string; message: string }[] {
  const text = tryOrUndefined(() => readFileSync(file).subarray(offset).toString()) ?? "";
  return [...text.matchAll(/^([\da-f]+) ([\da-f]+) [^\t\n]*\t?(.*)/gm)].map(
    ([, from = "", to = "", message = ""]) => ({ from, to, message }),
  );
}

export function markHistory({ gitFolder, commonFolder }: Repository): HistoryMark {
  return {
    reflogBytes: fileSize(`${gitFolder}/logs/HEAD`),
    stashes: readReflog(`${commonFolder}/logs/refs/stash`).map(({ to }) => to),
    mergeStamps: MERGE_FILES.flatMap((name) => versionOnDisk(`${gitFolder}/${name}`)?.stamp ?? []),
  };
}

/** The files that differ between two commits, or that one root commit adds, by absolute path. */
export function diffCommits(top: string, ...commits: string[]): Differences {
  const output = runGit(top, [
    "diff-tree",
    "-r",
    "-z",
    "--root",
    "--no-commit-id",
    "--no-renames",
    ...commits,
    "--",
  ]);
  if (output === undefined) throw new Error("`git diff-tree` failed or took too long");
  const differences: Differences = new Map();
  for (const [, header = "", path] of output?.matchAll(/:([^\0]+)\0([^\0]+)\0/g) ?? []) {
    const [fromMode, toMode, from, to] = header.split(" ");
    if (fromMode === SUBMODULE_MODE || toMode === SUBMODULE_MODE) continue;
    differences.set(`${top}/${path}`, {
      from: versionInGit(fromMode, from),
      to: versionInGit(toMode, to),
    });
  }
  return differences;
}

/** What `git commit` has recorded since the mark. A merge, a rebase or a pull does not count. */
export function findCommitted({ root, gitFolder }: Repository, mark: HistoryMark): Differences {
  const committed: Differences = new Map();
  if (fileSize(`${gitFolder}/logs/HEAD`) <= mark.reflogBytes) return committed;
  for (const { from, to, message } of readReflog(`${gitFolder}/logs/HEAD`, mark.reflogBytes)) {
    if (!/^commit( \((amend|initial)\))?:/.test(message)) continue;
    for (const [path, change] of diffCommits(root, ...(/^0+$/.test(from) ? [to] : [from, to])))
      committed.set(path, { from: committed.get(path)?.from ?? change.from, to: change.to });
  }
  return committed;
}

/** The files that these stashes hold, untracked ones included. */
export function listStashed(top: string, stashes: string[]): Set<string> {
  return new Set(
    [...new Set(stashes)].flatMap((stash) => [
      ...diffCommits(top, `${stash}^1`, stash).keys(),
      // Only a stash with untracked files has a third parent.
      ...(tryOrUndefined(() => diffCommits(top, `${stash}^3`))?.keys() ?? []),
    ]),
  );
}
