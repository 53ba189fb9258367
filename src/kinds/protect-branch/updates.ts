import { basename, join } from "pathe";
import { workingFolder } from "../../shell/effects.ts";
import { parseInvocation } from "../../shell/invocation.ts";
import { isKnown, type ShellCommand, UNKNOWN } from "../../shell/line.ts";
import { hasOption, isListed, operandTexts, optionValues } from "../../shell/options.ts";
import { pathFrom } from "../../shell/paths.ts";
import {
  actsOnProject,
  type CreatedTree,
  findCommandRepository,
  findEnclosingCreatedTree,
} from "../gate/command-repository.ts";
import { oncePerCall, type ParsedCall } from "../gate/parsed-call.ts";
import type { World } from "../gate/world.ts";
import { branchWrittenByApi } from "./github.ts";
import { branchesCommittedOn, branchesMoved, COMMITTING, MOVING } from "./moves.ts";
import { type Head, type Position, readHead, refExists } from "./position.ts";
import { branchesPushed } from "./push.ts";
import { pushesToProject } from "./remotes.ts";

/** A commit, a push or another move. The branch is empty for a detached `HEAD`. */
export interface Update {
  verb: "commit on" | "move" | "push to";
  branch: string;
  /** The git command that makes it. */
  command?: ShellCommand;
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
  if (subcommand === "stash" && first === "branch") return more[0];
  if (subcommand === "branch" && hasOption(git, "--move") && more.length === 0) return first;
  if (subcommand !== "checkout" && subcommand !== "switch") return undefined;
  const [created] = optionValues(git, "-b -B --create --force-create --orphan");
  const exists = (name: string): Promise<boolean> => refExists(`heads/${name}`, repository, world);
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

/** The branch that a new working tree starts on. */
function firstBranch({ top, how, command }: CreatedTree): string {
  const git = parseInvocation(command);
  const [named] = optionValues(git, "-b -B --branch --initial-branch");
  if (how !== "worktree") return named ?? UNKNOWN;
  return hasOption(git, "--detach -d") ? "" : (named ?? operandTexts(git)[3] ?? basename(top));
}

/**
 * Finds what a line does to branches. It simulates the git commands in order, because
 * one may switch the branch for the next.
 */
async function simulateLine(parsed: ParsedCall, world: World): Promise<Update[]> {
  const updates: Update[] = [];
  const heads = new Map<string, Head>();

  async function findPosition(command: ShellCommand): Promise<Position> {
    const repository = await findCommandRepository(command, world);
    const enclosing = findEnclosingCreatedTree(command, parsed);
    const created = enclosing?.top === repository?.root ? undefined : enclosing;
    const tree = created?.top ?? repository?.gitFolder ?? workingFolder(command);
    const head =
      heads.get(tree) ??
      (created ? { branch: firstBranch(created) } : await readHead(repository, world));
    heads.set(tree, head);
    return { tree, repository, head };
  }

  async function followGit(command: ShellCommand): Promise<Update[]> {
    const git = parseInvocation(command);
    const subcommand = git.operands[0]?.text ?? "";
    const as = (verb: Update["verb"], branches: string[]): Update[] =>
      branches.map((branch) => ({ verb, branch }));
    if (!isKnown(subcommand)) return as("commit on", [UNKNOWN]);
    if (!isListed(`${COMMITTING} ${MOVING} push stash`, subcommand)) return [];
    if (hasOption(git, "--dry-run --help -h")) return [];
    if (subcommand === "push")
      return as("push to", await branchesPushed(git, () => findPosition(command), world));

    const position = await findPosition(command);
    const moved = await branchesMoved(command, position, world);
    const switched = await branchAfter(command, position, world);
    const head =
      switched === undefined ? position.head : { branch: switched, previous: position.head.branch };
    heads.set(position.tree, head);
    const committed = await branchesCommittedOn(git, { ...position, head }, world);
    return [
      ...as("move", moved),
      ...as(hasOption(git, "--ff-only") ? "move" : "commit on", committed),
    ];
  }

  for (const command of parsed.line.commands) {
    if (command.program === "git") {
      for (const update of await followGit(command)) updates.push({ ...update, command });
    } else if (command.program === "gh") {
      const gh = parseInvocation(command);
      const checksOut = operandTexts(gh).slice(0, 2).join(" ") === "pr checkout";
      const repository = checksOut && (await findCommandRepository(command, world));
      if (repository) heads.set(repository.gitFolder, { branch: UNKNOWN });
      const branch = await branchWrittenByApi(gh, world);
      if (branch) updates.push({ verb: "push to", branch });
    }
  }
  return updates;
}

/** Whether an update may reach the project's repository or its remote. */
export async function concernsProject(
  { verb, command }: Update,
  parsed: ParsedCall,
  world: World,
): Promise<boolean> {
  if (!command || (await actsOnProject(command, parsed, world)) !== false) return true;
  return verb === "push to" && pushesToProject(command, parsed, world);
}

export function findBranchUpdates(parsed: ParsedCall, world: World): Promise<Update[]> {
  return oncePerCall(parsed, "updates", () => simulateLine(parsed, world));
}
