import { workingFolder } from "../../shell/effects.ts";
import { type Invocation, parseInvocation } from "../../shell/invocation.ts";
import { isKnown, type ShellCommand } from "../../shell/line.ts";
import { hasOption, isListed, operandTexts } from "../../shell/options.ts";
import { pathFrom } from "../../shell/paths.ts";
import type { ParsedCall } from "./parsed-call.ts";
import { gitSubcommand } from "./read-only.ts";
import type { World } from "./world.ts";

/** Runs a query in the command's folder. Undefined if git fails, as it does for a name that it lacks. */
type Ask = (...args: string[]) => Promise<string | undefined>;

const CHANGED = ["diff", "--name-only", "--no-ext-diff", "--diff-filter=du"];

/** A failed query shows nothing to be safe, and the command itself would fail too. */
const listsAny = async (answer: Promise<string | undefined>): Promise<boolean> =>
  (await answer) !== "";

const hasUncommittedChanges = (ask: Ask): Promise<boolean> =>
  listsAny(ask(...CHANGED, "HEAD", "--"));

/** Whether a branch has commits that no other branch, remote or tag has, nor `kept`. */
async function hasOwnCommits(ask: Ask, branch: string, ...kept: string[]): Promise<boolean> {
  const name = branch === "HEAD" ? (await ask("branch", "--show-current"))?.trim() : branch;
  const others = [...(name ? [`--exclude=${name}`] : []), "--branches", "--remotes", "--tags"];
  return listsAny(ask("rev-list", "-1", branch, "--not", ...others, ...kept, "--"));
}

async function overwritesChanges(ask: Ask, paths: string[], fromCommit: boolean): Promise<boolean> {
  if (!(await ask("ls-files", "--", ...paths))) return true;
  return listsAny(ask(...CHANGED, ...(fromCommit ? ["HEAD"] : []), "--", ...paths));
}

async function checkoutDiscards(
  command: ShellCommand,
  git: Invocation,
  ask: Ask,
  world: World,
): Promise<boolean> {
  const operands = git.operands.slice(1);
  const dashes = command.args.indexOf("--");
  const [first] = operands;
  const isNamedFile = async (name: string): Promise<boolean> =>
    name.includes("*") ||
    (!(await ask("rev-parse", "--verify", "-q", `${name}^{commit}`)) &&
      Boolean(await world.stat(pathFrom(workingFolder(command), name))));
  const startsWithPath =
    first && (dashes >= 0 ? first.index > dashes : await isNamedFile(first.text));
  const paths = operands.slice(startsWithPath ? 0 : 1).map(({ text }) => text);
  if (paths.length > 0) return overwritesChanges(ask, paths, !startsWithPath);
  return hasOption(git, "--force --pathspec-from-file") && hasUncommittedChanges(ask);
}

async function gitDiscards(command: ShellCommand, world: World): Promise<boolean> {
  const git = parseInvocation(command);
  const [subcommand, ...operands] = operandTexts(git);
  const ask: Ask = async (...args) => world.git?.(workingFolder(command), args);
  if (hasOption(git, "--help -h")) return false;
  switch (subcommand) {
    case "checkout":
      return checkoutDiscards(command, git, ask, world);
    case "switch":
      return hasOption(git, "--force") && hasUncommittedChanges(ask);
    case "restore":
      if (hasOption(git, "--staged") && !hasOption(git, "--worktree")) return false;
      return overwritesChanges(ask, operands, hasOption(git, "--staged --source"));
    case "reset":
      if (!hasOption(git, "--hard --merge")) return false;
      return (
        (await hasUncommittedChanges(ask)) || hasOwnCommits(ask, "HEAD", operands[0] ?? "HEAD")
      );
    case "branch":
      return (await Promise.all(operands.map((name) => hasOwnCommits(ask, name)))).some(Boolean);
    case "worktree":
      return listsAny(ask("-C", operands[1] ?? ".", "status", "--porcelain"));
    default:
      return true;
  }
}

/**
 * Whether a command would lose work. One that git cannot be asked about is taken to. Undefined if that
 * depends on what the line does first; a shim then sees the state as the command starts.
 */
export async function discardsWork(
  command: ShellCommand,
  { line }: ParsedCall,
  world: World,
): Promise<boolean | undefined> {
  if (command.program !== "git") return true;
  const earlier = line.commands.slice(0, line.commands.indexOf(command));
  if (earlier.some((each) => isListed("commit stash merge", gitSubcommand(each)))) return undefined;
  if (![workingFolder(command), ...command.args].every(isKnown)) return undefined;
  return gitDiscards(command, world);
}
