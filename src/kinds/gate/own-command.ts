import type { ShellCommand } from "../../shell/line.ts";
import { hasOption, isListed, operandTexts, splitArguments } from "../../shell/options.ts";

/** Matches `abp-recipes` by its name, its package file or URL, or the path of its bundle. */
const ABP_COMMAND =
  /(^|[/:])abp-recipes([@#][^/]*|-[\d.]+\.tgz|\/dist\/cli\.cjs|\/src\/cli\/main\.ts)?$/;

/** Whether a command is one of these subcommands of `abp-recipes`, in a form that changes something. */
export function runsOwnCommand(
  subcommands: string,
  { program, word, args }: ShellCommand,
): boolean {
  if (!ABP_COMMAND.test(program) && !ABP_COMMAND.test(word)) return false;
  const invocation = splitArguments(args);
  return (
    isListed(subcommands, operandTexts(invocation)[0] ?? "") &&
    !hasOption(invocation, "--dry-run --check --list --print-prompt --help -h")
  );
}
