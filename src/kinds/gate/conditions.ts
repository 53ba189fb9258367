import type { Rule } from "../../model/policy.ts";
import { isKnown, type ShellCommand } from "../../shell/line.ts";
import { operandTexts, optionValues, splitArguments } from "../../shell/options.ts";
import { pathFrom } from "../../shell/paths.ts";
import type { Match } from "../../shell/pattern.ts";
import type { Parameter } from "../kind.ts";
import type { ParsedCall } from "./parsed-call.ts";
import type { World } from "./world.ts";

/** The parameters that narrow a rule's `command`. */
export const CONDITIONS: Record<string, Parameter> = {
  except: { type: "command", summary: "A form of it that may run.", repeats: true },
  containing: {
    type: "phrase",
    summary: "Only when its arguments, or the text fed to it, hold this in any letter case.",
    repeats: true,
  },
  "not-containing": { type: "phrase", summary: "Not when they hold this.", repeats: true },
  matching: {
    type: "pattern",
    summary: "Only when they match this. `^` and `$` match at each argument and line.",
    repeats: true,
  },
  "not-matching": { type: "pattern", summary: "Not when they match this.", repeats: true },
  "only-if": {
    type: "text",
    summary:
      "`discards-work`: only when git would lose a change, or a commit that no other ref has.",
    choices: ["discards-work"],
  },
};

const normalize = (text: string): string => text.toLowerCase().replace(/\s+/g, " ");

const FILE_OPTIONS = "-f --file --body-file";

/** The files whose text a command is fed: by `<`, by `cat` and a pipe, or by an option. */
function fedFiles(command: ShellCommand): string[] {
  const named = optionValues(splitArguments(command.args, { values: FILE_OPTIONS }), FILE_OPTIONS);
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

/** Whether texts meet a rule's `matching` and `not-matching`. */
export function meetsPatterns(
  { params }: Pick<Rule, "params">,
  texts: string[],
  world: World,
): boolean {
  const text = texts.join("\n");
  const matches = (pattern: string): boolean => world.findMatches(pattern, text).length > 0;
  return (params.matching?.some(matches) ?? true) && !params["not-matching"]?.some(matches);
}

/** Whether what a command is given meets those patterns. Undefined if the line does not tell. */
export async function commandMeetsPatterns(
  rule: Pick<Rule, "params">,
  command: ShellCommand,
  { line }: ParsedCall,
  world: World,
): Promise<boolean | undefined> {
  const files = fedFiles(command).filter(isKnown);
  const fed = await Promise.all(
    files.map(async (path) => line.written.get(path) ?? (await world.read(path)) ?? ""),
  );
  const args = command.args.flatMap((arg) => /^(--[\w-]+)=(.*)/s.exec(arg)?.slice(1) ?? arg);
  const input = args.includes("-") || isKnown(command.input) ? command.input : "";
  const texts = [...args, input, ...fed];
  return texts.every(isKnown) ? meetsPatterns(rule, texts, world) : undefined;
}
