import { type ShellCommand, UNKNOWN } from "../line.ts";
import { isListed } from "../options.ts";
import { parseFind } from "../programs/find.ts";
import { countWork, type Walk } from "./scope.ts";

const SILENT = ": true false cd export set unset local declare test [ mkdir touch sleep";
const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r", "\\": "\\" };

/** A push to "the current branch" is a push to `HEAD`, whatever its name. */
const CURRENT_BRANCH =
  /^(branch --show-current|rev-parse --abbrev-ref HEAD|symbolic-ref --short HEAD)$/;

function unescaped(text: string): string {
  return text.replace(/\\(.)/gs, (whole, letter: string) =>
    /[\dxuUc]/.test(letter) ? UNKNOWN : (ESCAPES[letter] ?? whole),
  );
}

function echoed(args: string[]): string {
  const start = args.findIndex((arg) => !/^-[neE]+$/.test(arg));
  const flags = args.slice(0, start < 0 ? undefined : start).join("");
  const text = start < 0 ? "" : args.slice(start).join(" ");
  return (flags.includes("e") ? unescaped(text) : text) + (flags.includes("n") ? "" : "\n");
}

function printed(args: string[], walk: Walk): string {
  const [format = "", ...values] = args[0] === "--" ? args.slice(1) : args;
  if (format === "-v") return "";
  let text = "";
  let used = 0;
  do {
    countWork(walk, format.length);
    text += unescaped(format).replace(/%[-\d.]*./g, (field) => {
      if (field === "%%") return "%";
      const value = values[used++] ?? "";
      if (field === "%b") return unescaped(value);
      return field === "%s" || field === "%d" ? value : UNKNOWN;
    });
  } while (used > 0 && used < values.length);
  return text;
}

/** What a command would print, as far as the line tells. */
export function predictOutput({ program, args, input, cwd }: ShellCommand, walk: Walk): string {
  if (program === "" || isListed(SILENT, program)) return "";
  if (program === "echo") return echoed(args);
  if (program === "printf") return printed(args, walk);
  if (program === "ls" && args.length > 0 && args.every((arg) => walk.line.globs.has(arg))) {
    return `${args.join("\n")}\n`;
  }
  if (program === "pwd") return `${cwd}\n`;
  if (program === "tee" || (program === "cat" && args.every((arg) => arg === "-"))) return input;
  if (program === "which" && args.length === 1) return `${args[0]}\n`;
  if (program === "command" && args.length === 2 && args[0] === "-v") return `${args[1]}\n`;
  if (program === "git" && CURRENT_BRANCH.test(args.join(" "))) return "HEAD\n";
  if (program === "git" && args.join(" ") === "rev-parse --show-toplevel") {
    return cwd.startsWith(walk.place.projectRoot) ? `${walk.place.projectRoot}\n` : UNKNOWN;
  }
  if (program === "find") {
    const { found, commands } = parseFind(args, walk.line.globs);
    if (commands.length === 0) return `${found.join("\n")}\n`;
  }
  return UNKNOWN;
}
