import { runGit } from "../../system/git.ts";
import { shellQuote } from "../../system/shell-quote.ts";
import type { Change } from "./compare.ts";
import { type FileVersion, isAbsent } from "./file-version.ts";
import { storeTree } from "./git-objects.ts";

/** More files than this are named by a tree in git's object store, to keep the command short. */
export const MAX_NAMED = 20;

export interface Undo {
  command: string;
  /** The files that it puts back. Of the others, there is no earlier copy. */
  paths: string[];
}

const canName = (paths: string[]): boolean =>
  paths.length <= MAX_NAMED && !paths.some((path) => /[\p{Cc}`]/u.test(path));

/** A command that puts these versions on disk or in the index, and touches no other file. */
function restoreCommand(
  top: string,
  files: [string, FileVersion][],
  place: "--worktree" | "--staged",
): string | undefined {
  const tree = files.length > 0 && storeTree(top, files);
  if (!tree) return undefined;
  const names = files.map(([path]) => path.slice(top.length + 1));
  const start = `git -C ${shellQuote(top)} --literal-pathspecs restore --overlay ${place} --source=${tree.slice(0, 16)}`;
  return `${start} -- ${canName(names) ? names.map(shellQuote).join(" ") : "."}`;
}

/** A command that hands these paths to `program` as its last arguments. */
function commandOnPaths(
  program: string,
  paths: string[],
  top: string | undefined,
): string | undefined {
  if (paths.length === 0) return undefined;
  const list =
    top && !canName(paths) && runGit(top, ["hash-object", "-w", "--stdin"], paths.join("\0"));
  return top && list
    ? `git -C ${shellQuote(top)} cat-file blob ${list.slice(0, 16)} | xargs -0 ${program} --`
    : `${program} -- ${paths.map(shellQuote).join(" ")}`;
}

/** The command that brings the files back to how they were, uncommitted work included. */
export function planUndo(changes: Change[], top: string | undefined): Undo | undefined {
  const added = changes.filter(({ from }) => isAbsent(from)).map(({ path }) => path);
  const copied = changes
    .filter(({ from }) => from.blob)
    .map(({ path, from }): [string, FileVersion] => [path, from]);
  const staged = changes.flatMap(({ path, stagedFrom }): [string, FileVersion][] =>
    stagedFrom ? [[path, stagedFrom]] : [],
  );
  const restore = top && restoreCommand(top, copied, "--worktree");
  const unstage = top && [
    restoreCommand(
      top,
      staged.filter(([, version]) => version.blob),
      "--staged",
    ),
    commandOnPaths(
      `git -C ${shellQuote(top)} update-index --force-remove`,
      staged.filter(([, version]) => isAbsent(version)).map(([path]) => path),
      top,
    ),
  ];
  const paths = [...added, ...(restore ? copied.map(([path]) => path) : [])];
  const steps = [commandOnPaths("rm -f", added, top), restore, ...(unstage || [])];
  return paths.length > 0 ? { command: steps.filter(Boolean).join(" && "), paths } : undefined;
}
