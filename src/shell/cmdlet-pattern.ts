import { normalize } from "pathe";
import { type CmdletCall, isKnown } from "./line.ts";
import { matchesWildcard } from "./wildcards.ts";

/** Whether a line starts with a name such as `Remove-Item`. A program such as `docker-compose` has no capitals. */
export const startsWithCmdlet = (text: string): boolean =>
  /^[A-Z][A-Za-z]+-[A-Z]\w*(\s|$)/.test(text);

/** The dialect of a line that a person wrote, in a rule or to try one. Bash is the default. */
export const guessDialect = (text: string): "powershell" | undefined =>
  startsWithCmdlet(text) ? "powershell" : undefined;

const plain = (value: string): string => normalize(value.toLowerCase()).replace(/(?<=.)\/$/, "");

/** Whether a call of a cmdlet has all the parameters and values that a pattern gives it. */
export function matchCmdlet(wanted: CmdletCall, given: CmdletCall): "yes" | "no" | "maybe" {
  const valuesOf = ({ parameters, rest }: CmdletCall): string[] => [
    ...[...parameters.values()].flat(),
    ...rest,
  ];
  const values = valuesOf(given);
  const names = [...given.parameters.keys()];
  const holds =
    [...wanted.parameters].every(
      ([name, taken]) => taken.length > 0 || names.some((each) => name.startsWith(each)),
    ) &&
    valuesOf(wanted).every((value) =>
      values.some((each) => matchesWildcard(plain(value), plain(each))),
    );
  if (holds) return "yes";
  return values.every(isKnown) ? "no" : "maybe";
}
