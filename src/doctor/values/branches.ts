import { TRUNK_NAMES } from "../../policy/value-types/branch.ts";
import { runGit } from "../../system/git.ts";
import { similarNameFinder } from "./similar-names.ts";

/** Makes a look-up of the existing branch that one of a rule's branches was probably meant as. */
export function meantBranchFinder(
  project: string,
): (branch: string, all: string[]) => string | undefined {
  const refs = [
    runGit(project, ["for-each-ref", "--format=%(refname)", "refs/heads", "refs/remotes"]),
    // A branch with no commit yet has no ref.
    runGit(project, ["symbolic-ref", "--quiet", "HEAD"]),
  ].flatMap((output) => output?.split("\n").filter(Boolean) ?? []);
  const remotes = new Set(refs.flatMap((ref) => /^refs\/remotes\/([^/]+)/.exec(ref)?.[1] ?? []));
  const branches = refs.map((ref) => ref.replace(/^refs\/(heads|remotes\/[^/]+)\//, ""));
  const names = new Set([...branches, ...branches.map((name) => name.replace(/\/.*/, "/*"))]);
  const findSimilar = similarNameFinder(names);

  return (branch, all) => {
    // A glob other than `folder/*` is compared with nothing, since it may well match.
    if (names.has(branch) || /[*?[{]/.test(branch.replace(/(?<=^[^/]+)\/\*$/, "")))
      return undefined;
    const [remote = "", ...rest] = branch.split("/");
    const otherTrunks = TRUNK_NAMES.includes(branch) && !all.some((each) => names.has(each));
    const meant =
      [
        ...(remotes.has(remote) ? [rest.join("/")] : []),
        `${branch}/*`,
        ...(otherTrunks ? TRUNK_NAMES : []),
      ].find((name) => names.has(name)) ?? findSimilar(branch);
    return meant && all.includes(meant) ? undefined : meant;
  };
}
