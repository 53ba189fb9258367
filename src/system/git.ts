import { spawnSync } from "node:child_process";

const TIME_LIMIT_MS = 10_000;
const MAX_OUTPUT_BYTES = 1 << 28;

/** What git prints for these arguments, or undefined if it fails or is not installed. */
export function runGit(cwd: string, args: string[], input = ""): string | undefined {
  // With fsmonitor on, a repository's own configuration could name a program for git to run.
  const { status, stdout } = spawnSync("git", ["-c", "core.fsmonitor=false", ...args], {
    cwd,
    input,
    encoding: "utf8",
    maxBuffer: MAX_OUTPUT_BYTES,
    timeout: TIME_LIMIT_MS,
  });
  return status === 0 ? stdout : undefined;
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
