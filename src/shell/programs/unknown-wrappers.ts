import type { ShellCommand } from "../line.ts";
import { isListed } from "../options.ts";
import { hasOptionTable } from "./option-tables.ts";
import { isPrinter } from "./reads.ts";
import type { InnerCommand } from "./wrappers.ts";

/** Programs that print, look up or judge the words that they are given. */
const RUN_NOTHING =
  ": true false test [ echo printf logger say man info help tldr cheat whatis apropos which whereis type hash ls wc egrep rg ag mkdir touch abp-recipes";

/** Words that are a command, and could hardly be a subcommand with its arguments. */
const PLAIN_COMMAND =
  /^(git [a-z-]|(kubectl|terraform) [a-z]|rm -([rR]f|f[rR]) |find \S+ -|(ba|z)?sh -l?c )/;

/** Projects have wrappers of their own: `./with-env git push` is taken to run `git push`. */
export function guessInnerCommand({ program, args }: ShellCommand): InnerCommand[] {
  const mayRun = !isListed(RUN_NOTHING, program) && !isPrinter(program) && !hasOptionTable(program);
  return mayRun && PLAIN_COMMAND.test(args.slice(0, 3).join(" ")) && !args[0]?.includes(" ")
    ? [{ words: args, guessed: true }]
    : [];
}
