import { type Expansions, isKnown, type ShellCommand, type ShellLine } from "../../shell/line.ts";
import { isListed, operandTexts, splitArguments } from "../../shell/options.ts";
import { pathFrom } from "../../shell/paths.ts";
import { INTERPRETERS } from "../../shell/programs/wrapper-table.ts";
import { writeEffects } from "../../shell/programs/writes.ts";
import { classifyHandling } from "./programs.ts";

/** No value can reach the model. */
export const HIDDEN = 0;
/** The values go to a program, which might print them as they are. Masking covers that. */
export const HANDED_ON = 1;
/** The values are printed, encoded, sent, or put where the rule does not cover them. */
export const SHOWN = 2;

export type Exposure = number;

/** The path of one secret through a line. */
export interface Trace {
  line: ShellLine;
  /** Whether the rule covers a file, so that the secret may be copied there. */
  covers(path: string): boolean;
  /** The variables that the secret's file sets. Undefined if the file cannot be read. */
  definedNames: string[] | undefined;
  /** The results so far, by command or by variable. */
  followed: Map<ShellCommand | string, Exposure>;
}

const highest = (exposures: Exposure[]): Exposure =>
  exposures.reduce((a, b) => Math.max(a, b), HIDDEN);

/** Follows a command or a variable once, since many routes may lead to it, and some from itself. */
function followOnce(
  key: ShellCommand | string,
  { followed }: Trace,
  follow: () => Exposure,
): Exposure {
  if (!followed.has(key)) {
    followed.set(key, HIDDEN);
    followed.set(key, follow());
  }
  return followed.get(key) ?? SHOWN;
}

function writesUncovered(command: ShellCommand, { covers }: Trace): boolean {
  return writeEffects(command).some(
    ({ path }) => path !== "/dev/null" && !covers(pathFrom(command.cwd, path)),
  );
}

/** The command and those that it runs, such as `cat` in `sudo cat`. */
export function withInnerCommands(command: ShellCommand, { commands }: ShellLine): ShellCommand[] {
  const start = commands.indexOf(command);
  const end = commands.findIndex(
    (each, index) => index > start && each.via.length <= command.via.length,
  );
  return commands.slice(start, end < 0 ? undefined : end);
}

/** Leaves out each wrapper whose inner command is there too. */
function innermost(commands: ShellCommand[]): ShellCommand[] {
  return commands.filter(
    (command, index) =>
      (commands[index + 1]?.via.length ?? 0) <= command.via.length ||
      classifyHandling(command) === "sends",
  );
}

/** The exposure of what a command prints. */
export function outputExposure({ sink }: ShellCommand, trace: Trace): Exposure {
  switch (sink.to) {
    case "caller":
      return SHOWN;
    case "nowhere":
      return HIDDEN;
    case "files":
      return sink.paths.every(trace.covers) ? HIDDEN : SHOWN;
    case "pipe":
      return inputExposure(sink.commands, trace);
    case "substitution":
      return expansionExposure(sink.into, trace, true);
  }
}

/** A program may print what it is handed, and masking would miss that after an encoder. */
function handedOnExposure({ sink }: ShellCommand): Exposure {
  if (sink.to !== "pipe") return HANDED_ON;
  return highest(
    sink.commands.map((next) =>
      classifyHandling(next) === "encodes" ? SHOWN : handedOnExposure(next),
    ),
  );
}

/** The exposure of text that a command reads, from a file or from its input. */
export function readerExposure(command: ShellCommand, trace: Trace): Exposure {
  const handling = classifyHandling(command);
  if (handling === "drops") return HIDDEN;
  if (handling === "unknown") return handedOnExposure(command);
  if (handling === "loads") return Math.max(HANDED_ON, loadedExposure(command, trace));
  if (handling === "sends" || writesUncovered(command, trace)) return SHOWN;
  const exposure = followOnce(command, trace, () => outputExposure(command, trace));
  if (handling === "keeps-names") return Math.min(exposure, HANDED_ON);
  return handling === "encodes" && exposure !== HIDDEN ? SHOWN : exposure;
}

/** The exposure of text that these commands get as their input. */
export function inputExposure(commands: ShellCommand[], trace: Trace): Exposure {
  return highest(
    innermost(commands).map((command) =>
      command.via.includes("xargs")
        ? argumentExposure(command, trace, true)
        : readerExposure(command, trace),
    ),
  );
}

/** `isDirect`: the text comes straight from the file, and not from a variable. */
function argumentExposure(command: ShellCommand, trace: Trace, isDirect: boolean): Exposure {
  if (isListed("echo printf", command.program)) return outputExposure(command, trace);
  const handling = classifyHandling(command);
  if (handling === "drops") return HIDDEN;
  if (handling === "loads") return Math.max(HANDED_ON, loadedExposure(command, trace));
  if (!isDirect) return HANDED_ON;
  if (handling === "sends" && !isListed(INTERPRETERS, command.program)) return SHOWN;
  return printsVariables(command, () => true)
    ? outputExposure(command, trace)
    : handedOnExposure(command);
}

function expansionExposure(
  { commands, assigned, asInput }: Expansions,
  trace: Trace,
  isDirect: boolean,
): Exposure {
  const inVariables = assigned.map((name) => Math.max(HANDED_ON, variableExposure(name, trace)));
  if (asInput) return highest([...inVariables, inputExposure(commands, trace)]);
  // In `env $(cat .env)`, the words are assignments, and `env` prints them for want of a program.
  const isBareEnv = commands[0]?.program === "env" && !commands[0].args.some(isKnown);
  const users = isBareEnv ? commands.slice(0, 1) : innermost(commands);
  return highest([...inVariables, ...users.map((user) => argumentExposure(user, trace, isDirect))]);
}

function printsVariables(
  { program, args }: ShellCommand,
  isSecret: (name: string) => boolean,
): boolean {
  if (!isListed("printenv env set export declare typeset", program)) return false;
  const names = operandTexts(splitArguments(args));
  if (program === "env") return names.every((word) => !isKnown(word) || word.includes("="));
  if (program === "printenv" || args.includes("-p"))
    return names.length === 0 || names.some(isSecret);
  return args.length === 0;
}

function variablesExposure(
  isSecret: (name: string) => boolean,
  from: number,
  trace: Trace,
): Exposure {
  const { expansions, commands } = trace.line;
  const later = commands.slice(from);
  const isLater = ({ commands: [first] }: Expansions): boolean => !first || later.includes(first);
  const isTraced = commands.some(
    ({ program, args }) => program === "set" && /^-\w*x|xtrace/.test(args.join(" ")),
  );
  return highest([
    isTraced ? SHOWN : HIDDEN,
    ...expansions
      .filter(
        (each) => each.variables.some((name) => name === "*" || isSecret(name)) && isLater(each),
      )
      .map((each) => expansionExposure(each, trace, false)),
    ...later
      .filter(
        (each) =>
          printsVariables(each, isSecret) && withInnerCommands(each, trace.line).length === 1,
      )
      .map((each) => outputExposure(each, trace)),
  ]);
}

function variableExposure(name: string, trace: Trace): Exposure {
  return followOnce(name, trace, () => variablesExposure((each) => each === name, 0, trace));
}

/** The exposure of the variables that a command such as `source` or `read` sets from the secret. */
export function loadedExposure(command: ShellCommand, trace: Trace): Exposure {
  if (isListed("read mapfile readarray", command.program)) {
    const names = [...command.args.filter((arg) => /^\w+$/.test(arg)), "REPLY", "MAPFILE"];
    return highest(names.map((name) => variableExposure(name, trace)));
  }
  const isSecret = (name: string): boolean =>
    trace.definedNames?.includes(name) ?? /^[A-Z]/.test(name);
  const next = trace.line.commands.indexOf(command) + 1;
  return followOnce(command, trace, () => variablesExposure(isSecret, next, trace));
}
