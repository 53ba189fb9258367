import { isKnown, type ShellCommand, UNKNOWN } from "../line.ts";
import { isListed } from "../options.ts";
import { withConstantsInlined } from "./inline-constants.ts";
import { INTERPRETERS } from "./wrapper-table.ts";

/** The option that carries code, alone or last in a cluster. It captures code that is attached to it. */
const CODE_OPTIONS: Record<string, RegExp> = {
  python: /^-[a-bd-lnp-vxA-V]*c(.*)/s,
  perl: /^-[anlpstuwW]*[eE](.*)/s,
  ruby: /^-[adlnpw]*e(.*)/s,
  php: /^-[nq]*r(.*)/s,
};
const USUAL_CODE_OPTION = /^(?:-(?:pe|[cep])$|--(?:eval|print)(?:$|=(.*)))/s;

/** The options of interpreters that take the next word, which is then no script's name. */
const TAKES_VALUE = "-W -X -I -r --require --import --loader --input-type --env-file";

/** The code that an interpreter is given on the line or on its input. Undefined if it runs a file. */
export function inlineSource({ program, args, input }: ShellCommand): string | undefined {
  if (!isListed(INTERPRETERS, program) && program !== "bun") return undefined;
  const codeOption = CODE_OPTIONS[program] ?? USUAL_CODE_OPTION;
  for (const [index, arg] of args.entries()) {
    const match = codeOption.exec(arg);
    if (match) return match[1] || (args[index + 1] ?? "");
    if (arg === "-") break;
    if (!arg.startsWith("-") && !isListed(TAKES_VALUE, args[index - 1] ?? "")) return undefined;
  }
  return input.length > 1 || isKnown(input) ? input : undefined;
}

/** That code with its constants written out. Empty if there is none. */
export function readableSource(command: ShellCommand): string {
  return withConstantsInlined(inlineSource(command) ?? "", command.env.HOME ?? UNKNOWN);
}
