import { basename, join } from "pathe";
import { workingFolder } from "../../shell/effects.ts";
import { type Invocation, parseInvocation } from "../../shell/invocation.ts";
import { isKnown, type ShellCommand, UNKNOWN } from "../../shell/line.ts";
import { hasOption, isListed, operandTexts, optionValues } from "../../shell/options.ts";
import { pathFrom } from "../../shell/paths.ts";
import { isWithin } from "../../system/paths.ts";
import type { ParsedCall } from "../gate/parsed-call.ts";
import type { World } from "../gate/world.ts";
import { findCommandRepository, type Head, type Position, readHead } from "./position.ts";
import { branchesPushed } from "./push.ts";

const COMMITTING = "commit merge cherry-pick revert am rebase";
const NOT_COMMITTING = "--abort --quit --no-commit --ff-only";

/** A commit or a push. The branch is empty for a detached `HEAD`. */
export interface Update {
  verb: "commit on" | "push to";
  branch: string;
}

/** The branch that a command switches to, if it does. */
async function branchAfter(
  command: ShellCommand,
  { head, repository }: Position,
  world: World,
): Promise<string | undefined> {
  const git = parseInvocation(command);
  const [subcommand, first, ...more] = operandTexts(git);
  if (subcommand === "rebase") return more[0];
  if (subcommand === "branch" && hasOption(git, "--move") && more.length === 0) return first;
  if (subcommand !== "checkout" && subcommand !== "switch") return undefined;
  const [created] = optionValues(git, "-b -B --create --force-create --orphan");
  const exists = async (name: string): Promise<boolean> =>
    Boolean(repository && (await world.stat(join(repository.commonFolder, "refs/heads", name))));
  if (created)
    return hasOption(git, "-b --create") && (await exists(created)) ? undefined : created;
  if (hasOption(git, "--detach")) return "";
  if (!first || more.length > 0 || command.args.slice(0, -1).includes("--")) return undefined;
  if (hasOption(git, "--track")) return first.slice(first.indexOf("/") + 1);
  if (first === "-" || first === "@{-1}") {
    const log = repository && (await world.read(join(repository.gitFolder, "logs/HEAD")));
    return head.previous ?? log?.match(/(?<=\tcheckout: moving from )\S+/g)?.at(-1) ?? UNKNOWN;
  }
  const isFile =
    subcommand === "checkout" &&
    (/\.[a-w]\w*$/.test(first) || (await world.stat(pathFrom(workingFolder(command), first))));
  return (isFile && !(await exists(first))) || first === "HEAD" ? undefined : first;
}

function createsCommit(git: Invocation, branch: string): boolean {
  const [subcommand = "", other = ""] = operandTexts(git);
  const syncsWithUpstream =
    other === `origin/${branch}` || other === `upstream/${branch}` || other === "@{u}";
  if (isListed("merge rebase", subcommand) && syncsWithUpstream && !hasOption(git, "--interactive"))
    return false;
  if (subcommand === "merge" && hasOption(git, "--squash")) return false;
  return isListed(COMMITTING, subcommand) && !hasOption(git, NOT_COMMITTING);
}

/** The working tree that a command makes, which is not on disk yet, and its branch. */
function findCreatedTree(command: ShellCommand): [string, string] | undefined {
  const git = parseInvocation(command);
  const [subcommand, ...rest] = operandTexts(git);
  const at = (path = ""): string => pathFrom(workingFolder(command), path);
  if (subcommand === "clone") return [at(basename(rest.at(-1) ?? "", ".git")), UNKNOWN];
  if (subcommand !== "worktree" || rest[0] !== "add") return undefined;
  return [at(rest[1]), optionValues(git, "-b -B")[0] ?? rest[2] ?? basename(rest[1] ?? "")];
}

/**
 * Finds the commits and pushes in a line. It simulates the git commands in order, because one may
 * switch the branch for the next.
 */
export async function findBranchUpdates({ line }: ParsedCall, world: World): Promise<Update[]> {
  const updates: Update[] = [];
  const heads = new Map<string, Head>();
  const createdTrees: string[] = [];

  async function findPosition(command: ShellCommand): Promise<Position> {
    const repository = await findCommandRepository(command, world);
    const folder = workingFolder(command);
    const tree =
      createdTrees.findLast((each) => isWithin(each, folder)) ?? repository?.gitFolder ?? folder;
    const head = heads.get(tree) ?? (await readHead(repository, world));
    heads.set(tree, head);
    return { tree, repository, head };
  }

  for (const command of line.commands.filter(({ program }) => isListed("git gh", program))) {
    const git = parseInvocation(command);
    if (command.program === "gh") {
      const checksOut = operandTexts(git).slice(0, 2).join(" ") === "pr checkout";
      const repository = checksOut && (await findCommandRepository(command, world));
      if (repository) heads.set(repository.gitFolder, { branch: UNKNOWN });
      continue;
    }
    const [tree, treeBranch = UNKNOWN] = findCreatedTree(command) ?? [];
    if (tree) {
      createdTrees.push(tree);
      heads.set(tree, { branch: treeBranch });
    }
    const subcommand = git.operands[0]?.text ?? "";
    if (!isKnown(subcommand)) updates.push({ verb: "commit on", branch: UNKNOWN });
    if (!isListed(`${COMMITTING} push checkout switch branch`, subcommand)) continue;
    if (hasOption(git, "--dry-run --help -h")) continue;

    if (subcommand === "push") {
      const pushed = await branchesPushed(git, () => findPosition(command), world);
      for (const branch of pushed) updates.push({ verb: "push to", branch });
      continue;
    }
    const position = await findPosition(command);
    const previous = position.head.branch;
    const switched = await branchAfter(command, position, world);
    if (switched !== undefined) heads.set(position.tree, { branch: switched, previous });
    const branch = switched ?? previous;
    if (createsCommit(git, branch)) updates.push({ verb: "commit on", branch });
  }
  return updates;
}
