import { type Invocation, parseInvocation } from "../../shell/invocation.ts";
import { isKnown, type ShellCommand, UNKNOWN } from "../../shell/line.ts";
import { hasOption, isListed, operandTexts, optionValues } from "../../shell/options.ts";
import { readRemotes } from "../gate/git-config.ts";
import type { World } from "../gate/world.ts";
import { type Position, refExists } from "./position.ts";

/** The subcommands that may commit on the current branch. */
export const COMMITTING =
  "commit merge cherry-pick revert am rebase pull subtree filter-branch filter-repo";

/** The subcommands that may point a branch at another commit. */
export const MOVING = "reset branch checkout switch worktree update-ref fetch pull";

const shortName = (ref: string): string => ref.replace(/^\+?(refs\/)?(heads\/)?/, "");

/** Whether a revision is the branch itself or its copy on a remote, so that moving to it only catches up. */
async function isOwnRevision(
  revision: string,
  branch: string,
  { repository, head }: Position,
  world: World,
): Promise<boolean> {
  if (
    shortName(revision) === branch ||
    /^@\{(u|upstream|push)\}$/.test(revision.replace(branch, ""))
  )
    return true;
  if (isListed("HEAD @", revision)) return head.branch === branch;
  const name = revision.replace(/^(refs\/)?remotes\//, "");
  if (name === "origin/HEAD") return true;
  if (!name.endsWith(`/${branch}`)) return false;
  const remote = name.slice(0, -branch.length - 1);
  return isListed("origin upstream", remote) || (await readRemotes(repository, world)).has(remote);
}

/** The branch if it is pointed at other work, `UNKNOWN` if it may be, and otherwise nothing. */
async function ifMovedTo(
  revision: string,
  branch: string,
  position: Position,
  world: World,
): Promise<string[]> {
  if (!isKnown(revision) || revision === "FETCH_HEAD") return [UNKNOWN];
  return (await isOwnRevision(revision, branch, position, world)) ? [] : [branch];
}

/** The current branch, if the command commits on it or brings other work into it. */
export async function branchesCommittedOn(
  git: Invocation,
  position: Position,
  world: World,
): Promise<string[]> {
  const { branch } = position.head;
  const [subcommand = "", first, ...more] = operandTexts(git);
  if (subcommand === "commit") return [branch];
  const leavesBranch = hasOption(git, "--abort --quit --squash --show-current-patch --analyze");
  if (!isListed(COMMITTING, subcommand) || leavesBranch) return [];
  if (subcommand === "subtree") return isListed("add merge pull", first ?? "") ? [branch] : [];
  if (subcommand === "pull") {
    const sources = more.map((refspec) => shortName(refspec.split(":")[0] ?? ""));
    const others = sources.filter((source) => source !== branch && source !== "HEAD");
    if (others.length === 0) return [];
    return others.some(isKnown) ? [branch] : [UNKNOWN];
  }
  if (!isListed("merge rebase", subcommand)) return hasOption(git, "--no-commit") ? [] : [branch];
  // Without `--no-ff`, a merge that makes no commit still moves the branch when it can.
  if (hasOption(git, "--no-commit") && hasOption(git, "--no-ff")) return [];
  const merged = subcommand === "merge" ? more : [];
  if (hasOption(git, "--interactive --continue --skip --onto --root --exec") || merged.length > 0)
    return [branch];
  const isUncertain = first !== undefined && (!isKnown(first) || first === "FETCH_HEAD");
  return isUncertain && !hasOption(git, "--ff-only")
    ? [branch]
    : ifMovedTo(first ?? "@{u}", branch, position, world);
}

/** The revision of a `git reset` that moves the branch. With paths, it changes only the index. */
async function resetRevision(
  command: ShellCommand,
  { repository }: Position,
  world: World,
): Promise<string | undefined> {
  const git = parseInvocation(command);
  const [, first, ...paths] = operandTexts(git);
  if (
    !first ||
    paths.length > 0 ||
    command.args.slice(0, -1).includes("--") ||
    hasOption(git, "-p --patch")
  ) {
    return undefined;
  }
  const isRevision =
    hasOption(git, "--hard --soft --mixed --keep --merge") ||
    /[~^]\d*$|@\{|_HEAD$|^[\da-f]{7,}$/.test(first) ||
    (
      await Promise.all(
        ["heads", "remotes", "tags"].map((space) =>
          refExists(`${space}/${first}`, repository, world),
        ),
      )
    ).includes(true);
  return isRevision ? first : undefined;
}

/** The branch that a command creates or resets by name, and the revision that it gets. */
function findReplacement(git: Invocation): [branch: string | undefined, revision?: string] {
  const [subcommand, first, second, third] = operandTexts(git);
  if (subcommand === "worktree") return [optionValues(git, "-B")[0], third];
  if (subcommand !== "branch") return [optionValues(git, "-B --force-create")[0], first];
  if (!hasOption(git, "--force") || hasOption(git, "--delete")) return [undefined];
  if (!hasOption(git, "--move --copy")) return [first, second];
  return second ? [second, first] : [first];
}

/** The local branches that a command points at other work, without a commit. */
export async function branchesMoved(
  command: ShellCommand,
  position: Position,
  world: World,
): Promise<string[]> {
  const git = parseInvocation(command);
  const { repository, head } = position;
  const [subcommand = "", first = "", ...rest] = operandTexts(git);
  if (subcommand === "reset") {
    const revision = await resetRevision(command, position, world);
    return revision ? ifMovedTo(revision, head.branch, position, world) : [];
  }
  if (subcommand === "update-ref") {
    if (hasOption(git, "--stdin")) return [UNKNOWN];
    const branch = first === "HEAD" ? head.branch : /^refs\/heads\/(.+)/.exec(first)?.[1];
    if (!branch || hasOption(git, "-d")) return [];
    return isKnown(rest[0] ?? "") ? ifMovedTo(rest[0] ?? "", branch, position, world) : [branch];
  }
  if (isListed("fetch pull", subcommand)) {
    const moves = rest.map((refspec) => {
      const [source = "", destination = ""] = refspec.split(":").map(shortName);
      if (!destination || destination.startsWith("remotes/") || source === destination) return [];
      return first === "." ? ifMovedTo(source, destination, position, world) : [destination];
    });
    return (await Promise.all(moves)).flat();
  }
  const [branch, revision = "HEAD"] = isListed(MOVING, subcommand) ? findReplacement(git) : [];
  if (!branch) return [];
  // `git branch -M main` gives a new repository's first branch its name.
  const isRename = subcommand === "branch" && hasOption(git, "--move");
  const exists = (space: string): Promise<boolean> =>
    refExists(`${space}/${branch}`, repository, world);
  if (isRename && !(await exists("heads")) && !(await exists("remotes/origin"))) return [];
  return ifMovedTo(revision, branch, position, world);
}
