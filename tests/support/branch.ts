import { expect } from "vitest";
import { scratch } from "./scratch.ts";

/** A scratch repository with these files on `main`, and the branch `topic` checked out. */
export function branchFrom(files, prepare = (_box) => {}) {
  const box = scratch(files);
  const git = (...args) => {
    const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
    const { status, stdout, stderr } = box.run("git", [...identity, ...args]);
    expect(status, stderr).toBe(0);
    return stdout.trim();
  };
  /** Writes the files, deletes those given as null, and commits everything. */
  const commit = (changes = {}, message = "feat: work") => {
    for (const [path, content] of Object.entries(changes)) {
      if (content === null) git("rm", "-rq", path);
      else box.write(path, content);
    }
    git("add", "--all");
    git("commit", "-q", "--allow-empty", "-m", message);
    return git("rev-parse", "HEAD");
  };
  prepare(box);
  commit({}, "Start");
  git("switch", "-qc", "topic");
  return { ...box, git, commit };
}
