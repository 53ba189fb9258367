import { InputError } from "../../system/errors.ts";
import { requireGit, runGit } from "../../system/git.ts";

/** The commits that `check` compares, by their full ids. */
export interface Range {
  /** The repository's root. */
  top: string;
  /** The folder in which `check` started, from `top`. It is empty at the root. */
  folder: string;
  base: string;
  /** Where `head` left the base's history, or last merged it. */
  mergeBase: string;
  head: string;
}

const withoutLineEnd = (output: Buffer): string => output.toString().replace(/\n$/, "");

function findCommit(top: string, ref: string): string | undefined {
  return runGit(top, ["rev-parse", "--verify", "--end-of-options", `${ref}^{commit}`])?.trim();
}

export function findRange(cwd: string, ref: string): Range {
  const ask = (option: string): string => withoutLineEnd(requireGit(cwd, ["rev-parse", option]));
  const top = ask("--show-toplevel");
  // With part of the history missing, git can name a wrong merge base and give no error.
  if (ask("--is-shallow-repository") === "true") {
    throw new InputError(
      'This is a shallow clone, and check needs the history. Run "git fetch --unshallow", or give actions/checkout "fetch-depth: 0".',
    );
  }
  const head = findCommit(top, "HEAD");
  if (!head) throw new InputError("This branch has no commit yet, and check judges only commits.");
  const base = findCommit(top, ref);
  if (!base) {
    const remote = `origin/${ref}`;
    const advice = findCommit(top, remote) ? `Did you mean "${remote}"?` : "Fetch it first.";
    throw new InputError(`Git knows no commit "${ref}" here. ${advice}`);
  }
  const mergeBase = runGit(top, ["merge-base", base, head])?.trim();
  if (!mergeBase) {
    throw new InputError(`"${ref}" and HEAD share no history. Name the branch that this one left.`);
  }
  return { top, folder: ask("--show-prefix").replace(/\/$/, ""), base, mergeBase, head };
}
