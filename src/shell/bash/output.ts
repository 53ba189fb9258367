import { type ShellCommand, UNKNOWN } from "../line.ts";
import { hasOption, isListed, operandTexts, optionValues, splitArguments } from "../options.ts";
import { pathFrom } from "../paths.ts";
import { decodeBase64 } from "../programs/base64.ts";
import { parseFind } from "../programs/find.ts";
import { countWork, type WalkState } from "./scope.ts";

const SILENT_PROGRAMS = ": true false cd export set unset local declare test [ mkdir touch sleep";
const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r", "\\": "\\" };

/** A push to "the current branch" is a push to `HEAD`, whatever its name. */
const CURRENT_BRANCH =
  /^(branch --show-current|rev-parse --abbrev-ref HEAD|symbolic-ref --short HEAD)$/;

function expandEscapes(text: string): string {
  return text.replace(/\\(.)/gs, (whole, letter: string) =>
    /[\dxuUc]/.test(letter) ? UNKNOWN : (ESCAPES[letter] ?? whole),
  );
}

function echoOutput(args: string[]): string {
  const start = args.findIndex((arg) => !/^-[neE]+$/.test(arg));
  const flags = args.slice(0, start < 0 ? undefined : start).join("");
  const text = start < 0 ? "" : args.slice(start).join(" ");
  return (flags.includes("e") ? expandEscapes(text) : text) + (flags.includes("n") ? "" : "\n");
}

function printfOutput(args: string[], state: WalkState): string {
  const [format = "", ...values] = args[0] === "--" ? args.slice(1) : args;
  if (format === "-v") return "";
  // Bash takes such a format for an option that it lacks, and other shells print it.
  if (/^-./.test(format) && args[0] !== "--") return UNKNOWN;
  let text = "";
  let used = 0;
  do {
    countWork(state, format.length);
    text += expandEscapes(format).replace(/%[-\d.]*./g, (field) => {
      if (field === "%%") return "%";
      const value = values[used++] ?? "";
      if (field === "%b") return expandEscapes(value);
      return field === "%s" || field === "%d" ? value : UNKNOWN;
    });
  } while (used > 0 && used < values.length);
  return text;
}

/** A stand-in for the new path that `mktemp` makes, in the folder where it would be. */
function temporaryPath({ args, env, cwd }: ShellCommand, { line }: WalkState): string {
  const parsed = splitArguments(args, { values: "-p --suffix" });
  const [template] = operandTexts(parsed);
  const isInCwd = template !== undefined && !hasOption(parsed, "-t -p --tmpdir");
  const folder = optionValues(parsed, "-p --tmpdir")[0] ?? (isInCwd ? "." : (env.TMPDIR ?? "/tmp"));
  const name = (template ?? "tmp.XXXXXX").replace(
    /X*$/,
    (marks) => `${marks}${line.commands.length}`,
  );
  return pathFrom(pathFrom(cwd, folder), name + optionValues(parsed, "--suffix").join(""));
}

/** What a command would print, as far as the command line shows. */
export function predictOutput(command: ShellCommand, state: WalkState): string {
  const { program, args, input, cwd } = command;
  if (program === "" || isListed(SILENT_PROGRAMS, program)) return "";
  if (program === "echo") return echoOutput(args);
  if (program === "printf") return printfOutput(args, state);
  if (program === "ls" && args.length > 0 && args.every((arg) => state.line.globs.has(arg))) {
    return `${args.join("\n")}\n`;
  }
  if (program === "mktemp") return `${temporaryPath(command, state)}\n`;
  if (program === "base64" && /^(-[dD]|--decode)$/.test(args.join(" "))) {
    return decodeBase64(input) ?? UNKNOWN;
  }
  if (program === "pwd") return `${cwd}\n`;
  if (program === "tee" || (program === "cat" && args.every((arg) => arg === "-"))) return input;
  if (program === "which" && args.length === 1) return `${args[0]}\n`;
  if (program === "command" && args.length === 2 && args[0] === "-v") return `${args[1]}\n`;
  if (program === "git" && CURRENT_BRANCH.test(args.join(" "))) return "HEAD\n";
  if (program === "git" && args.join(" ") === "rev-parse --show-toplevel") {
    return cwd.startsWith(state.place.projectRoot) ? `${state.place.projectRoot}\n` : UNKNOWN;
  }
  if (program === "find") {
    const { found, commands } = parseFind(args, state.line.globs);
    if (commands.length === 0) return `${found.join("\n")}\n`;
  }
  return UNKNOWN;
}
