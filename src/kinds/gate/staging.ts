import { programEffects, redirectEffects, workingFolder } from "../../shell/effects.ts";
import { parseInvocation } from "../../shell/invocation.ts";
import { isKnown, type ShellCommand } from "../../shell/line.ts";
import { hasOption, isListed, operandTexts } from "../../shell/options.ts";
import { pathFrom } from "../../shell/paths.ts";
import { isWithin } from "../../system/paths.ts";
import type { ParsedCall } from "./parsed-call.ts";
import { gitSubcommand, isReadOnly } from "./read-only.ts";

/** A git command that changes the index and nothing else. */
export interface Staging {
  folder: string;
  args: string[];
}

/** Whether a command is seen to write in the project. */
function writesFiles(command: ShellCommand, { line, place }: ParsedCall): boolean {
  return [...redirectEffects(command), ...programEffects(command, line)].some(
    ({ access, path }) => {
      const file = pathFrom(command.cwd, path);
      const isScratch =
        isWithin("/tmp", file) && isKnown(file) && !isWithin(place.projectRoot, file);
      return access !== "read" && !(isScratch && !isWithin(place.cwd, file));
    },
  );
}

/** The git arguments that stage the same changes as `command` without touching the working tree. */
function toStagingArgs(command: ShellCommand): string[] | undefined {
  const subcommand = gitSubcommand(command);
  if (!isListed("add rm commit", subcommand)) return undefined;
  const git = parseInvocation(command);
  const subcommandArgs = command.args.slice((git.operands[0]?.index ?? 0) + 1);
  if (subcommand === "add") return ["add", ...subcommandArgs];
  const paths = operandTexts(git).slice(1);
  if (subcommand === "rm") return ["rm", "--cached", "-rf", "--", ...paths];
  if (hasOption(git, "--all")) return ["add", "--update"];
  return paths.length > 0 ? ["add", "--update", "--", ...paths] : undefined;
}

/**
 * The steps that reproduce what the call stages up to the last command in `gated`. Undefined when
 * the call may change content in another way before that command.
 */
export function findStagingSteps(
  gated: ShellCommand[],
  checks: ShellCommand[],
  parsed: ParsedCall,
): Staging[] | undefined {
  const { commands, doubts } = parsed.line;
  const last = gated.at(-1);
  if (!last) return [];
  const steps: Staging[] = [];
  const unfamiliar: ShellCommand[] = [];
  const exempt = new Set([...gated, ...checks]);
  for (const [index, command] of commands.slice(0, commands.indexOf(last) + 1).entries()) {
    const subcommand = gitSubcommand(command);
    const args =
      exempt.has(command) || subcommand !== "commit" ? toStagingArgs(command) : undefined;
    // A wrapper can be skipped, because the command that it wraps is listed too.
    const wraps = (commands[index + 1]?.via.length ?? 0) > command.via.length;
    if (args) {
      const folder = workingFolder(command);
      const isInteractive = hasOption(
        parseInvocation(command),
        "--patch --interactive --edit --pathspec-from-file",
      );
      if ((isInteractive && subcommand !== "commit") || ![folder, ...args].every(isKnown))
        return undefined;
      steps.push({ folder, args });
    } else if (
      subcommand === "commit" &&
      hasOption(parseInvocation(command), "--patch --interactive")
    ) {
      return undefined;
    } else if (!exempt.has(command)) {
      if (writesFiles(command, parsed)) return undefined;
      if (!wraps && !isReadOnly(command)) unfamiliar.push(command);
    }
  }
  // A commit of only what is already staged cannot include what a build or a test run changes.
  const commitsIndexOnly =
    gitSubcommand(last) === "commit" && steps.length === 0 && doubts.size === 0;
  const isSafe = unfamiliar.every((command) => commitsIndexOnly && command.program !== "git");
  return isSafe ? steps : undefined;
}
