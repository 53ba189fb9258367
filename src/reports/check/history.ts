import { requireGit } from "../../system/git.ts";
import type { Range } from "./range.ts";

/** A file as one commit has it. */
export interface Version {
  /** From the repository's root. */
  path: string;
  /** Absent for a link or a submodule, which has no text of its own. */
  blob?: string;
}

/** A new file has no `from`, and a deleted one no `to`. A moved one has two paths. */
export interface FileChange {
  from?: Version;
  to?: Version;
}

export interface Commit {
  id: string;
  isMerge: boolean;
  message: string;
  /** For a merge, only the files that differ from every parent. */
  changes: FileChange[];
}

/** A branch could otherwise hide a submodule's change by its own `.gitmodules`. */
const DIFF_TREE = ["diff-tree", "-r", "-z", "--raw", "--ignore-submodules=none"];

function toVersion(path: string, mode = "", blob = ""): Version | undefined {
  if (Number(mode) === 0) return undefined;
  return mode.startsWith("100") ? { path, blob } : { path };
}

/** Reads git's raw diff format. The changes before any commit's id are under the empty key. */
function parseRawDiff(output: Buffer): Map<string, FileChange[]> {
  const fields = output.toString().split("\0").values();
  let changes: FileChange[] = [];
  const byCommit = new Map([["", changes]]);
  for (const field of fields) {
    const parents = field.lastIndexOf(":") + 1;
    if (parents === 0) {
      changes = [];
      if (field) byCommit.set(field, changes);
      continue;
    }
    const words = field.slice(parents).split(" ");
    const [modes, blobs] = [words.slice(0, parents + 1), words.slice(parents + 1, -1)];
    const path = fields.next().value ?? "";
    const newPath = words.at(-1)?.startsWith("R") ? (fields.next().value ?? "") : path;
    changes.push({
      from: toVersion(path, modes[0], blobs[0]),
      to: toVersion(newPath, modes.at(-1), blobs.at(-1)),
    });
  }
  return byCommit;
}

export function changedPaths({ from, to }: FileChange): string[] {
  return [...new Set([from, to].flatMap((version) => version?.path ?? []))];
}

/** What the branch changes as a whole. */
export function listChanges({ top, mergeBase, head }: Range): FileChange[] {
  const output = requireGit(top, [...DIFF_TREE, "--find-renames", "-l10000", mergeBase, head]);
  return parseRawDiff(output).get("") ?? [];
}

/** The commits that the base does not have, oldest first. */
export function listCommits({ top, base, head }: Range): Commit[] {
  const format = ["-z", "--no-show-signature", "--encoding=UTF-8", "--format=%H %P%n%B"];
  const log = requireGit(top, [
    "log",
    ...format,
    "--topo-order",
    "--reverse",
    `${base}..${head}`,
    "--",
  ]);
  const commits = log
    .toString()
    .split("\0")
    .filter(Boolean)
    .map((entry) => {
      const [ids = "", ...lines] = entry.split("\n");
      const [id = "", ...parents] = ids.split(" ");
      return { id, isMerge: parents.length > 1, message: lines.join("\n") };
    });
  const input = commits.map(({ id }) => `${id}\n`).join("");
  const changes = parseRawDiff(
    requireGit(top, [...DIFF_TREE, "--no-renames", "--root", "-c", "--stdin"], input),
  );
  return commits.map((commit) => ({ ...commit, changes: changes.get(commit.id) ?? [] }));
}
