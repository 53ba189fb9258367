import { parseInvocation } from "../../shell/invocation.ts";
import type { ShellCommand } from "../../shell/line.ts";
import { hasOption, isListed } from "../../shell/options.ts";

const READ_ONLY =
  ": true false test [ cd pushd popd pwd echo printf export set unset exit sleep date ls cat head tail grep rg wc sort uniq cut tr sed awk jq diff which find whoami basename dirname mkdir";

const READ_ONLY_GIT =
  "status diff log show branch rev-parse ls-files remote config fetch describe tag push grep";

export const gitSubcommand = (command: ShellCommand): string =>
  command.program === "git" ? (parseInvocation(command).operands[0]?.text ?? "") : "";

/** Whether a program is known to change no file, nor what git has staged or committed. */
export function isReadOnly(command: ShellCommand): boolean {
  // Such a cmdlet changes a file only by the redirects that it is given.
  if (command.cmdlet && /^($|get-|test-|read$|declare$|printenv$)/.test(command.program))
    return true;
  const subcommand = gitSubcommand(command);
  if (!subcommand) return isListed(READ_ONLY, command.program);
  const git = parseInvocation(command);
  if (isListed("checkout switch", subcommand)) {
    return hasOption(git, "-b --create") && git.operands.length === 1;
  }
  return isListed(READ_ONLY_GIT, subcommand) || isListed("list show", git.operands[1]?.text ?? "");
}
