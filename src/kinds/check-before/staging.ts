import { programEffects, redirectEffects, workingFolder } from "../../shell/effects.ts";
import { parseInvocation } from "../../shell/invocation.ts";
import { isKnown, type ShellCommand } from "../../shell/line.ts";
import { hasOption, isListed, operandTexts } from "../../shell/options.ts";
import { pathFrom } from "../../shell/paths.ts";
import { isWithin } from "../../system/paths.ts";
import { shellQuote } from "../../system/shell-quote.ts";
import type { ParsedCall } from "../gate/parsed-call.ts";

const READ_ONLY =
  ": true false test [ cd pushd popd pwd echo printf export set unset exit sleep date ls cat head tail grep rg wc sort uniq cut tr sed awk jq diff which find whoami basename dirname mkdir";
const READ_ONLY_GIT =
  "status diff log show branch rev-parse ls-files remote config fetch describe tag push grep";

/** A git command that changes the index and nothing else. */
export interface Staging {
  folder: string;
  args: string[];
}

const gitSubcommand = (command: ShellCommand): string =>
  command.program === "git" ? (parseInvocation(command).operands[0]?.text ?? "") : "";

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

/** Whether a program is known to change no file, nor what git has staged or committed. */
function isReadOnly(command: ShellCommand): boolean {
  const subcommand = gitSubcommand(command);
  if (!subcommand) return isListed(READ_ONLY, command.program);
  const git = parseInvocation(command);
  if (isListed("checkout switch", subcommand)) {
    return hasOption(git, "-b --create") && git.operands.length === 1;
  }
  return isListed(READ_ONLY_GIT, subcommand) || isListed("list show", git.operands[1]?.text ?? "");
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

/** Runs `script` against a copy of the index in which `steps` have been taken. */
export function withStaging(steps: Staging[], script: string): string {
  if (steps.length === 0) return script;
  return [
    "abp_folder=$(mktemp -d) || exit 1; trap 'rm -rf \"$abp_folder\"' EXIT",
    'cp -p "$(git rev-parse --git-path index)" "$abp_folder/index" 2>/dev/null',
    'export GIT_INDEX_FILE="$abp_folder/index"',
    ...steps.map(
      ({ folder, args }) => `git -C ${[folder, ...args].map(shellQuote).join(" ")} >/dev/null 2>&1`,
    ),
    `(eval ${shellQuote(script)})`,
  ].join("\n");
}
