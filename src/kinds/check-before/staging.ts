import { folderOf, programEffectsOf } from "../../shell/effects.ts";
import { invocationOf } from "../../shell/invocation.ts";
import { isKnown, type ShellCommand, type ShellLine } from "../../shell/line.ts";
import { hasOption, listed, operandsOf } from "../../shell/options.ts";
import { quoted } from "../../shell/wrappers.ts";

const READ_ONLY =
  ": true false test [ cd pushd popd pwd echo printf export set unset exit sleep date ls cat head tail grep rg wc sort uniq cut tr sed awk jq diff which find whoami basename dirname mkdir";
const READ_ONLY_GIT =
  "status diff log show branch rev-parse ls-files remote config fetch describe tag push grep";

const subcommandOf = (command: ShellCommand): string =>
  command.program === "git" ? (invocationOf(command).operands[0]?.text ?? "") : "";

/** Whether a command is known to change no file, nor what git has staged or committed. */
function changesNothing(command: ShellCommand, line: ShellLine): boolean {
  if (command.redirects.some(({ access }) => access !== "read")) return false;
  if (programEffectsOf(command, line).some(({ access }) => access !== "read")) return false;
  const subcommand = subcommandOf(command);
  if (listed("checkout switch", subcommand)) {
    const git = invocationOf(command);
    return hasOption(git, "-b --create") && git.operands.length === 1;
  }
  // A wrapper does what the command in it does, and that is a command of the line too.
  const next = line.commands[line.commands.indexOf(command) + 1];
  const wraps = (next?.via.length ?? 0) > command.via.length;
  return wraps || listed(READ_ONLY, command.program) || listed(READ_ONLY_GIT, subcommand);
}

/** The arguments of the `git add` that stages what this command would, if it stages anything. */
function addArguments(command: ShellCommand): string[] | undefined {
  const subcommand = subcommandOf(command);
  if (!listed("add commit", subcommand)) return undefined;
  const git = invocationOf(command);
  if (subcommand === "add") return command.args.slice((git.operands[0]?.index ?? 0) + 1);
  if (hasOption(git, "--all")) return ["--update"];
  const paths = operandsOf(git).slice(1);
  return paths.length > 0 ? ["--update", "--", ...paths] : undefined;
}

/**
 * Shell lines that stage, in whatever index is in force, all that the call would stage up to
 * `gated`. There are none to give when the call changes content in any other way before it.
 */
export function stagingBefore(
  gated: ShellCommand,
  checks: ShellCommand[],
  line: ShellLine,
): string[] | undefined {
  const steps: string[] = [];
  for (const command of line.commands.slice(0, line.commands.indexOf(gated) + 1)) {
    const args =
      command === gated || subcommandOf(command) === "add" ? addArguments(command) : undefined;
    if (args) {
      const words = ["git", "-C", folderOf(command), "add", ...args];
      const asks = hasOption(invocationOf(command), "--patch --interactive --pathspec-from-file");
      if (asks || !words.every(isKnown)) return undefined;
      steps.push(words.map(quoted).join(" "));
    } else if (command !== gated && !checks.includes(command) && !changesNothing(command, line)) {
      return undefined;
    }
  }
  return steps;
}

/** Runs `script` against a copy of the index in which `steps` have been taken. */
export function withStaging(steps: string[], script: string): string {
  if (steps.length === 0) return script;
  return [
    "abp_folder=$(mktemp -d) || exit 1; trap 'rm -rf \"$abp_folder\"' EXIT",
    'cp -p "$(git rev-parse --git-path index)" "$abp_folder/index" 2>/dev/null',
    'export GIT_INDEX_FILE="$abp_folder/index"',
    ...steps.map((step) => `${step} >/dev/null 2>&1`),
    `(eval ${quoted(script)})`,
  ].join("\n");
}
