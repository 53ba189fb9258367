import { basename } from "pathe";
import { workingFolder } from "../../shell/effects.ts";
import { parseInvocation } from "../../shell/invocation.ts";
import { isKnown, type ShellCommand } from "../../shell/line.ts";
import { operandTexts, optionValues } from "../../shell/options.ts";
import { pathFrom } from "../../shell/paths.ts";
import { isWithin } from "../../system/paths.ts";
import { oncePerCall, type ParsedCall } from "./parsed-call.ts";
import { findRepository, type Repository } from "./repository.ts";
import type { World } from "./world.ts";

/** The repository that a git or gh command acts on. */
export async function findCommandRepository(
  command: ShellCommand,
  world: World,
): Promise<Repository | undefined> {
  const folder = workingFolder(command);
  if (!isKnown(folder)) return undefined;
  const named =
    optionValues(parseInvocation(command).globals, "--git-dir")[0] ?? command.env.GIT_DIR;
  if (!named) return findRepository(await world.realPath(folder), world);
  const gitFolder = pathFrom(folder, named);
  const common = isKnown(gitFolder) ? await world.read(`${gitFolder}/commondir`) : undefined;
  return { root: folder, gitFolder, commonFolder: pathFrom(gitFolder, common?.trim() ?? ".") };
}

/** A working tree that a git command makes, which is not on disk yet. */
export interface CreatedTree {
  top: string;
  how: "init" | "clone" | "worktree";
  command: ShellCommand;
}

/** The working tree that a command makes, if it does. */
export function findCreatedTree(command: ShellCommand): CreatedTree | undefined {
  if (command.program !== "git") return undefined;
  const [how, first, second] = operandTexts(parseInvocation(command));
  const at = (path: string): string => pathFrom(workingFolder(command), path);
  if (how === "init") return { top: first ? at(first) : workingFolder(command), how, command };
  if (how === "clone" && first) return { top: at(second ?? basename(first, ".git")), how, command };
  return how === "worktree" && first === "add" && second
    ? { top: at(second), how, command }
    : undefined;
}

/** The innermost working tree that holds the command's folder, of those made earlier on the line. */
export function findEnclosingCreatedTree(
  command: ShellCommand,
  parsed: ParsedCall,
): CreatedTree | undefined {
  const { commands } = parsed.line;
  const trees = oncePerCall(parsed, "created trees", () =>
    commands.flatMap((each) => findCreatedTree(each) ?? []),
  );
  const folder = workingFolder(command);
  return trees
    .filter(
      (tree) =>
        isWithin(tree.top, folder) && commands.indexOf(tree.command) < commands.indexOf(command),
    )
    .sort((a, b) => a.top.length - b.top.length)
    .at(-1);
}

/**
 * Whether a git command acts on the project's repository, in any of its working trees. Undefined if
 * the line does not tell. A project that is no repository stands for all those below it.
 */
export async function actsOnProject(
  command: ShellCommand,
  parsed: ParsedCall,
  world: World,
): Promise<boolean | undefined> {
  const folder = workingFolder(command);
  const created = findEnclosingCreatedTree(command, parsed);
  if (created?.how === "worktree") return actsOnProject(created.command, parsed, world);
  if (!isKnown(folder)) return created && !command.elsewhere ? false : undefined;

  const [repository, project, projectRoot] = await Promise.all([
    findCommandRepository(command, world),
    findRepository(world.projectRoot, world),
    world.realPath(world.projectRoot),
  ]);
  if (repository && !isKnown(repository.gitFolder)) return undefined;
  if (!project)
    return isWithin(projectRoot, await world.realPath(repository?.commonFolder ?? folder));
  // `git init` changes nothing at the top of a working tree that is there already.
  if (!repository || (created && !isWithin(await world.realPath(created.top), repository.root)))
    return false;
  return (
    repository.commonFolder === project.commonFolder ||
    (await world.realPath(repository.commonFolder)) === (await world.realPath(project.commonFolder))
  );
}

/** These commands, less the git commands that act on another repository than the project's. */
export async function withoutOtherRepositories(
  commands: ShellCommand[],
  parsed: ParsedCall,
  world: World,
): Promise<ShellCommand[]> {
  const acts = await Promise.all(
    commands.map((command) => command.program !== "git" || actsOnProject(command, parsed, world)),
  );
  return commands.filter((_, index) => acts[index] !== false);
}
