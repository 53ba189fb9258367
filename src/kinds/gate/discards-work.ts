import { workingFolder } from "../../shell/effects.ts";
import { type Invocation, parseInvocation } from "../../shell/invocation.ts";
import { isKnown, type ShellCommand } from "../../shell/line.ts";
import { hasOption, isListed, operandTexts, optionValues } from "../../shell/options.ts";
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

/**
 * Whether taking paths from the index, or from the commit `source`, overwrites anything. Paths that git
 * finds nowhere count as work, since the line may make them first.
 */
async function overwritesChanges(ask: Ask, paths: string[], source?: string): Promise<boolean> {
  if (await ask("ls-files", "--", ...paths))
    return listsAny(ask(...CHANGED, ...(source ? ["HEAD"] : []), "--", ...paths));
  if (!source || !(await ask("ls-tree", "--name-only", source, "--", ...paths))) return true;
  return listsAny(ask("ls-files", "--others", "--", ...paths));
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
  const isCommit = Boolean(
    first && (await ask("rev-parse", "--verify", "-q", `${first.text}^{commit}`)),
  );
  const isFile = async (name: string): Promise<boolean> =>
    name.includes("*") ||
    (name !== "-" && Boolean(await world.stat(pathFrom(workingFolder(command), name))));
  const startsWithPath =
    first && (dashes >= 0 ? first.index > dashes : !isCommit && (await isFile(first.text)));
  const paths = operands.slice(startsWithPath ? 0 : 1).map(({ text }) => text);
  // Without `--`, git takes an operand for a path only if that exists, or follows a commit.
  const mayBePaths =
    dashes >= 0 || isCommit || (await Promise.all(paths.map(isFile))).some(Boolean);
  const namesPaths = paths.length > 0 && mayBePaths && !hasOption(git, "-b -B --orphan");
  if (namesPaths) return overwritesChanges(ask, paths, startsWithPath ? undefined : first?.text);
  return hasOption(git, "--force --pathspec-from-file") && hasUncommittedChanges(ask);
}

async function restoreDiscards(git: Invocation, paths: string[], ask: Ask): Promise<boolean> {
  const isIndexOnly = hasOption(git, "--staged --no-staged") && !hasOption(git, "--worktree");
  if (isIndexOnly || hasOption(git, "--no-worktree")) return false;
  const isPatch = hasOption(git, "--patch");
  if (paths.length === 0)
    return (isPatch || hasOption(git, "--pathspec-from-file")) && hasUncommittedChanges(ask);
  const source =
    optionValues(git, "--source")[0] ?? (hasOption(git, "--staged") ? "HEAD" : undefined);
  return overwritesChanges(ask, paths, source);
}

/**
 * Whether giving up a merge or a rebase undoes an edit. `AUTO_MERGE` holds the files as git left them at
 * the conflict. A merge puts back only the files that it involves.
 */
async function abortDiscards(subcommand: string, ask: Ask): Promise<boolean> {
  const edited = await ask("diff", "--name-only", "--no-ext-diff", "AUTO_MERGE", "--");
  if (!edited || subcommand === "rebase") return Boolean(edited);
  const involved = new Set((await ask("diff", "--name-only", "--cached"))?.split("\n"));
  return edited.split("\n").some((path) => path !== "" && involved.has(path));
}

/** Git refuses a hard reset of single paths. */
function resetsPaths({ args }: ShellCommand, { operands: [subcommand] }: Invocation): boolean {
  return args.slice(subcommand?.index, -1).includes("--");
}

async function branchDiscards(git: Invocation, names: string[], ask: Ask): Promise<boolean> {
  if (hasOption(git, "--delete"))
    return (await Promise.all(names.map((name) => hasOwnCommits(ask, name)))).some(Boolean);
  const [name, start = "HEAD"] = names;
  if (!name || hasOption(git, "--move --copy")) return false;
  return (await ask("branch", "--list", name)) !== "" && hasOwnCommits(ask, name, start);
}

async function gitDiscards(command: ShellCommand, world: World): Promise<boolean> {
  const git = parseInvocation(command);
  const [subcommand, ...operands] = operandTexts(git);
  const ask: Ask = async (...args) => world.git?.(workingFolder(command), args);
  if (hasOption(git, "--help -h --version")) return false;
  switch (subcommand) {
    case "checkout":
      return checkoutDiscards(command, git, ask, world);
    case "switch":
      return hasOption(git, "--force") && hasUncommittedChanges(ask);
    case "restore":
      return restoreDiscards(git, operands, ask);
    case "reset":
      if (!hasOption(git, "--hard --merge") || resetsPaths(command, git)) return false;
      return (
        (await hasUncommittedChanges(ask)) || hasOwnCommits(ask, "HEAD", operands[0] ?? "HEAD")
      );
    case "merge":
    case "rebase":
      return hasOption(git, "--abort") && abortDiscards(subcommand, ask);
    case "rm":
      return (
        !hasOption(git, "--cached --dry-run") &&
        listsAny(ask(...CHANGED, "HEAD", "--", ...operands))
      );
    case "branch":
      return branchDiscards(git, operands, ask);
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
  const savesWork = (each: ShellCommand): boolean =>
    isListed("commit stash merge", gitSubcommand(each)) && !command.afterFailureOf?.includes(each);
  if (earlier.some(savesWork)) return undefined;
  if (!isKnown(workingFolder(command))) return undefined;
  if (command.args.every(isKnown)) return gitDiscards(command, world);
  // A hard reset discards changes wherever it goes.
  const isHardReset =
    gitSubcommand(command) === "reset" && hasOption(parseInvocation(command), "--hard");
  const changed =
    isHardReset && (await world.git?.(workingFolder(command), [...CHANGED, "HEAD", "--"]));
  return changed ? true : undefined;
}
