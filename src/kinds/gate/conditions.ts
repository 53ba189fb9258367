import type { Rule } from "../../model/policy.ts";
import { isKnown, type ShellCommand } from "../../shell/line.ts";
import { operandTexts, optionValues, splitArguments } from "../../shell/options.ts";
import { pathFrom } from "../../shell/paths.ts";
import type { Match } from "../../shell/pattern.ts";
import type { Parameter } from "../kind.ts";

/** The parameters that narrow a rule's `command`. */
export const CONDITIONS: Record<string, Parameter> = {
  except: { type: "command", summary: "A form of it that may run.", repeats: true },
  containing: {
    type: "phrase",
    summary: "Only when its arguments, or the text fed to it, hold this in any letter case.",
    repeats: true,
  },
  "not-containing": { type: "phrase", summary: "Not when they hold this.", repeats: true },
  "only-if": {
    type: "text",
    summary:
      "`discards-work`: only when git would lose a change, or a commit that no other ref has.",
    choices: ["discards-work"],
  },
};

const normalize = (text: string): string => text.toLowerCase().replace(/\s+/g, " ");

/** The files whose text a command is fed: by `<`, by `cat` and a pipe, or by `-f`. */
function fedFiles(command: ShellCommand): string[] {
  const named = optionValues(splitArguments(command.args, { values: "-f --file" }), "-f --file");
  const redirected = command.redirects.flatMap(({ access, path }) =>
    access === "read" ? path : [],
  );
  const piped = command.pipedFrom
    .filter(({ program }) => program === "cat")
    .flatMap(({ args, cwd }) =>
      operandTexts(splitArguments(args)).map((path) => pathFrom(cwd, path)),
    );
  const own = [...named, ...redirected].map((path) => pathFrom(command.cwd, path));
  return command.elsewhere ? piped : [...own, ...piped];
}

/** Whether a text meets a rule's `containing` and `not-containing`. Each `;` starts a new statement. */
export function meetsTextConditions({ params }: Pick<Rule, "params">, text: string): boolean {
  const { containing = [""], "not-containing": excused = [] } = params;
  const holds = (whole: string, parts: string[]): boolean =>
    parts.some((part) => whole.includes(normalize(part)));
  const isByStatement = params.containing && !containing.join().includes(";");
  const statements = isByStatement ? normalize(text).split(";") : [normalize(text)];
  return statements.some((each) => holds(each, containing) && !holds(each, excused));
}

/** Whether what a command is given meets those conditions. `read` returns a file's text. */
export function matchText(
  rule: Pick<Rule, "params">,
  command: ShellCommand,
  read: (path: string) => string | undefined,
): Match {
  if (!rule.params.containing && !rule.params["not-containing"]) return "yes";
  const fed = fedFiles(command)
    .filter(isKnown)
    .flatMap((path) => read(path) ?? []);
  const text = [command.args.join(" "), command.input, ...fed].join("\n");
  if (meetsTextConditions(rule, text)) return "yes";
  return command.args.every(isKnown) ? "no" : "maybe";
}
