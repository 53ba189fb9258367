import { spawnSync } from "node:child_process";

const TIME_LIMIT_MS = 10_000;
const MAX_OUTPUT_BYTES = 1 << 28;

/** What git prints for these arguments, or undefined if it fails or is not installed. */
export function runGit(
  cwd: string,
  args: string[],
  input = "",
  env?: NodeJS.ProcessEnv,
): string | undefined {
  // With fsmonitor on, a repository's own configuration could name a program for git to run.
  const { status, stdout } = spawnSync("git", ["-c", "core.fsmonitor=false", ...args], {
    cwd,
    input,
    env,
    encoding: "utf8",
    maxBuffer: MAX_OUTPUT_BYTES,
    timeout: TIME_LIMIT_MS,
  });
  return status === 0 ? stdout : undefined;
}

/** The bytes that git prints, with no time limit. If git fails, this throws with its message. */
export function requireGit(cwd: string, args: string[], input = ""): Buffer {
  const { status, stdout, stderr, error } = spawnSync("git", args, {
    cwd,
    input,
    maxBuffer: MAX_OUTPUT_BYTES,
  });
  if (status === 0) return stdout;
  throw new Error(`git ${args[0]} failed: ${stderr?.toString().trim() || error?.message}`);
}

const splitPaths = (output: string | undefined): string[] | undefined =>
  output?.split("\0").filter(Boolean);

/** The files below `folder` that git does not ignore, relative to it. Undefined outside a repository. */
export function listUnignoredFiles(folder: string, ...pathspecs: string[]): string[] | undefined {
  const args = ["ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", ...pathspecs];
  return splitPaths(runGit(folder, args));
}

/** Those of `paths`, which are relative to `folder`, that git ignores. */
export function filterIgnored(folder: string, paths: string[]): string[] {
  const input = paths.map((path) => `${path}\0`).join("");
  return splitPaths(runGit(folder, ["check-ignore", "-z", "--stdin"], input)) ?? [];
}

/** What lies below a folder and is not ignored, relative to it. */
export interface WorkingTree {
  files: string[];
  /** Submodules and nested repositories, whose files git does not list. */
  repositories: string[];
}

/** Lists a folder, with or without what git ignores. Undefined outside a repository. */
export function listWorkingTree(folder: string, withIgnored: boolean): WorkingTree | undefined {
  const args = ["ls-files", "-z", "--stage", "--others"];
  const entries = splitPaths(runGit(folder, withIgnored ? args : [...args, "--exclude-standard"]));
  if (!entries) return undefined;
  const tree: WorkingTree = { files: [], repositories: [] };
  for (const entry of entries) {
    const path = entry.replace(/^\d{6} [\da-f]+ \d\t|\/$/g, "");
    const isRepository = entry.startsWith("160000 ") || entry.endsWith("/");
    (isRepository ? tree.repositories : tree.files).push(path);
  }
  return tree;
}

/** The ignored files and folders below `folder`. A folder ends in `/`, and is not listed further. */
export function listIgnored(folder: string): string[] {
  const args = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"];
  return splitPaths(runGit(folder, args)) ?? [];
}

/** The top folders of all the working trees of the repository that `folder` is in. */
export function listWorktrees(folder: string): string[] {
  const lines = runGit(folder, ["worktree", "list", "--porcelain"])?.split("\n") ?? [];
  return lines.flatMap((line) => /^worktree (.+)/.exec(line)?.[1] ?? []);
}

/** The paths below `folder` that differ from the commit that its working tree was created at. */
export function listChangedSinceCreation(folder: string): string[] {
  const reflog = runGit(folder, ["rev-list", "--walk-reflogs", "HEAD", "--"]);
  const first = reflog?.trim().split("\n").at(-1) || "HEAD";
  const outputs = [
    runGit(folder, ["diff", "-z", "--name-only", "--no-renames", "--relative", first, "--"]),
    runGit(folder, ["ls-files", "-z", "--others", "--exclude-standard"]),
  ];
  return outputs
    .flatMap((output) => splitPaths(output) ?? [])
    .map((path) => path.replace(/\/$/, ""));
}
