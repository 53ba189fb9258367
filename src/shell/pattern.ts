import { basename, normalize } from "pathe";
import { memoize } from "../system/memoize.ts";
import { guessDialect, matchCmdlet } from "./cmdlet-pattern.ts";
import { workingFolder } from "./effects.ts";
import { type Invocation, parseInvocation } from "./invocation.ts";
import { isKnown, type ShellCommand, type ShellContext, type ShellLine, UNKNOWN } from "./line.ts";
import { isListed, type Operand, type Option } from "./options.ts";
import { parseLine } from "./parse-line.ts";
import { isPathWord, type PathReading, pointsTo } from "./path-operands.ts";
import { INTERPRETERS, SHELLS } from "./programs/wrapper-table.ts";
import { matchesWildcard } from "./wildcards.ts";

export type Match = "yes" | "no" | "maybe";

/** A command as a policy writes it, such as `git push --force`. */
export interface Pattern {
  command: ShellCommand;
  /** The words in which `*` stands for any text. */
  wildcards: ShellLine["globs"];
  /** Without it, paths are compared as text. */
  paths?: PathReading;
  /** The folder that its `~` stands for. */
  home?: string;
}

const RUNNERS = "npx pnpx bunx uvx bundle poetry";
const SUBCOMMAND = /^[a-z][\w:*-]*$/i;

const MAX_CACHED_PLACES = 16;
const parsedRuleTextsAt = memoize(() => new Map<string, ShellLine>(), MAX_CACHED_PLACES);

/** Parses a line of a rule once for each folder: a mod and the canary need it at every call. */
export function parseRuleText(text: string, place: ShellContext): ShellLine {
  const parsed = parsedRuleTextsAt([place.cwd, place.home, place.projectRoot].join("\0"));
  const line = parsed.get(text) ?? parseLine(text, place, guessDialect(text));
  parsed.set(text, line);
  return line;
}

/** Parses a pattern. For a wrapped command or a pipeline, it uses the last command run locally. */
export function parsePattern(text: string, place: ShellContext): Pattern | undefined {
  // A trailing `*` or `:*`, as in permission rules, is dropped: further arguments match anyway.
  const { commands, globs } = parseRuleText(text.replace(/ \*$|(?<=^\S+| -\S+):\*$/, ""), place);
  const command = commands.findLast(
    ({ program, via, elsewhere }) =>
      isKnown(program) && !elsewhere && !isListed("pnpm yarn bun", via.at(-1) ?? ""),
  );
  if (!command) return undefined;
  // A script, or a tool's subcommand, is the same whatever starts it.
  const isScript =
    /[./]/.test(command.word) && isListed(`${SHELLS} ${INTERPRETERS}`, command.via.at(-1) ?? "");
  const isTask = command.args.length > 0 && isListed(RUNNERS, command.via.join());
  return {
    command: isScript || isTask ? { ...command, via: [] } : command,
    wildcards: globs,
    home: place.home,
  };
}

/** A pattern, and the command that it is compared with. */
interface Comparison extends Pattern {
  given: ShellCommand;
}

function sameWord(wanted: string, given: string, comparison: Comparison, folder?: string): boolean {
  const { wildcards, paths, home = "", given: command } = comparison;
  if (paths && isPathWord(wanted)) {
    return pointsTo(
      { word: wanted, hasWildcard: wildcards.has(wanted), home },
      { word: given, folder: folder ?? workingFolder(command), command },
      paths,
    );
  }
  if (wanted === given) return true;
  const normalizeWord = (word: string): string =>
    /[\\/]/.test(word) ? normalize(word).replace(/(?<=.)\/$/, "") : word;
  if (wildcards.has(wanted))
    return wanted === `${given}:*` || matchesWildcard(normalizeWord(wanted), normalizeWord(given));
  // A package is the same package at any version.
  return (
    normalizeWord(wanted) === normalizeWord(given) ||
    (wanted !== "" && given.startsWith(`${wanted}@`))
  );
}

function sameOperand(wanted: string, { text, also }: Operand, pattern: Comparison): boolean {
  return sameWord(wanted, text, pattern) || (also !== undefined && sameWord(wanted, also, pattern));
}

function sameProgram({ command: wanted }: Pattern, given: ShellCommand): boolean {
  // A name that no table has may also be a program's.
  if (wanted.cmdlet)
    return wanted.cmdlet.name === (given.cmdlet?.name ?? given.program.toLowerCase());
  // `curl | sh` is meant for any shell.
  if (wanted.pipedFrom.length > 0 && isListed(SHELLS, wanted.program))
    return (
      isListed(`${SHELLS} pwsh powershell`, given.program) ||
      given.cmdlet?.name === "invoke-expression"
    );
  // A rule against `python2` or `docker-compose` alone applies only to that name.
  if (wanted.word.startsWith(wanted.program) && wanted.word !== wanted.program) {
    const isAlone = wanted.args.every((arg) => wanted.word.endsWith(`-${arg}`));
    if (isAlone) return basename(given.word).startsWith(wanted.word);
  }
  // Windows and macOS find a program in any letter case.
  return matchesWildcard(wanted.program.toLowerCase(), given.program.toLowerCase());
}

function hasOption(wanted: Option, given: Invocation, pattern: Comparison): boolean {
  const { name, value } = wanted;
  return [...given.globals.options, ...given.options].some((option) => {
    if (!matchesWildcard(name, option.name)) return false;
    if (!value) return true;
    const text = option.value ?? given.operands.find(({ after }) => after === option)?.text;
    if (text === undefined) return false;
    // An option's `*` is a wildcard even when it is quoted or joined to the option.
    const wildcards = new Map([[value, { pattern: value, dot: true }]]);
    const asWildcard = value.includes("*") ? { ...pattern, wildcards } : pattern;
    return sameWord(value, text, asWildcard, pattern.given.cwd);
  });
}

/** How many of a pattern's operands are subcommands, which must come first and in order. */
function subcommandCount({ operands, depth }: Invocation): number {
  const end = operands.findIndex(({ text }) => !SUBCOMMAND.test(text));
  return Math.min(depth, end < 0 ? operands.length : end);
}

/** The operands that are left after the pattern's subcommands, if the command has those. */
function afterSubcommands(pattern: Comparison, given: Invocation): Operand[] | "no" | "maybe" {
  const wanted = parseInvocation(pattern.command);
  let at = 0;
  let missing: "no" | "maybe" = "no";
  for (const word of wanted.operands.slice(0, subcommandCount(wanted))) {
    if (word.after || (word.optional && !isListed("global workspace", word.text))) continue;
    for (; ; at += 1) {
      const operand = given.operands[at];
      if (operand && sameOperand(word.text, operand, pattern)) break;
      if (operand && !isKnown(operand.text)) missing = "maybe";
      if (!operand || !(operand.after || operand.optional || operand.text === UNKNOWN))
        return missing;
    }
    at += 1;
  }
  return given.operands.slice(at);
}

function otherOperands(pattern: Pattern): Operand[] {
  const wanted = parseInvocation(pattern.command);
  const count = subcommandCount(wanted);
  return wanted.operands.filter((operand, index) => index >= count || operand.after);
}

/** Whether a command is one that the pattern names. "maybe" if that depends on unknown text. */
export function matchCommand(pattern: Pattern, command: ShellCommand): Match {
  const { via, env, pipedFrom, cmdlet } = pattern.command;
  if (!sameProgram(pattern, command)) return "no";
  if (!via.every((wrapper) => command.via.includes(wrapper))) return "no";
  if (
    Object.entries(env).some(
      ([name, value]) => !isListed("HOME USERPROFILE", name) && command.env[name] !== value,
    )
  ) {
    return "no";
  }
  const isFed = pipedFrom.every((feeder) =>
    command.pipedFrom.some((each) => matchCommand({ ...pattern, command: feeder }, each) === "yes"),
  );
  if (!isFed) return "no";
  if (cmdlet && command.cmdlet) return matchCmdlet(cmdlet, command.cmdlet);
  if (pattern.command.args.length === 0) return "yes";

  const wanted = parseInvocation(pattern.command);
  const given = parseInvocation(command);
  const comparison = { ...pattern, given: command };
  const rest = afterSubcommands(comparison, given);
  if (typeof rest === "string") return rest;
  const holds =
    (pattern.command.args.at(-1) !== "--" || command.args.includes("--")) &&
    [...wanted.globals.options, ...wanted.options].every((each) =>
      hasOption(each, given, comparison),
    ) &&
    otherOperands(pattern).every(
      ({ text, after }) =>
        (after ? given.operands : rest).some((operand) => sameOperand(text, operand, comparison)) ||
        (after && hasOption({ name: after.name, value: text }, given, comparison)),
    );
  if (holds) return "yes";
  const needsFolder = !command.elsewhere && pattern.command.args.some(isPathWord);
  return command.args.every(isKnown) && (!needsFolder || isKnown(command.cwd)) ? "no" : "maybe";
}

/**
 * Whether exceptions cover a command. One that names operands covers only those, so that
 * `rm -rf dist` does not excuse `rm -rf dist src`.
 */
export function isExcepted(exceptions: Pattern[], command: ShellCommand): boolean {
  const matching = exceptions
    .filter((pattern) => matchCommand(pattern, command) === "yes")
    .map((pattern) => ({ ...pattern, given: command }));
  const covers = (pattern: Comparison, { text }: Operand): boolean =>
    otherOperands(pattern).some((named) => sameWord(named.text, text, pattern));
  return matching.some((pattern) => {
    if (otherOperands(pattern).every(({ after }) => after)) return true;
    const rest = afterSubcommands(pattern, parseInvocation(command));
    return (
      Array.isArray(rest) &&
      rest.every((operand) => operand.after || matching.some((each) => covers(each, operand)))
    );
  });
}
