import { dirname, resolve } from "node:path";
import type { Locations } from "../install/locations.ts";
import { LimitError } from "../shell/limits.ts";
import { isKnown, type ShellCommand } from "../shell/line.ts";
import { parseLine } from "../shell/parse-line.ts";
import { shellQuote } from "../system/shell-quote.ts";
import { readSmallText } from "./folders.ts";
import type { HookEntry } from "./hook-entries.ts";

export interface Script {
  /** As written, once variables are expanded. */
  word: string;
  path: string;
  /** The path is resolved against the agent's working directory. */
  relative: boolean;
  /** It is run without an interpreter, so it must be executable. */
  direct: boolean;
  /** The command line checks that it exists before running it. */
  optional: boolean;
}

/** What is known about a hook's command without running it. */
export interface HookCommand {
  scripts: Script[];
  /** The line and its scripts, without comment lines. */
  text: string;
  /** A project folder with a space in its path would be split. */
  splitsProjectFolder: boolean;
  /** The files that it prints whole. */
  printedFiles: string[];
  printsText: boolean;
}

// Placeholder paths distinguish the two folders, which are equal until the agent changes directory.
const [PROJECT, WORKING] = ["/abp-project-folder", "/abp-working-folder"];

const INTERPRETER =
  /^(sh|bash|zsh|dash|source|\.|node|tsx|bun|deno|python[\d.]*|uv|ruby|perl|php)$/;
const PLAIN_WRAPPER = /^(exec|env|timeout|nohup|nice|time)$/;
const INLINE_CODE_OR_CHDIR_FLAG = /^(-[a-z]*c|-[emp]|--(eval|directory|project|cwd)(=.*)?)$/;
const SCRIPT_NAME = /^[^-][^:\n]*\.(sh|bash|py|[cm]?[jt]s|rb|pl|php)$/;

function parseCommands(
  source: string,
  variable: string,
  folder: string,
  home: string,
): ShellCommand[] {
  try {
    const line = `export ${variable}=${shellQuote(folder)}\n${source}`;
    const { commands } = parseLine(line, { cwd: WORKING, home, projectRoot: PROJECT });
    return commands.filter(({ program, elsewhere }) => program !== "export" && !elsewhere);
  } catch (error) {
    if (error instanceof LimitError) return [];
    throw error;
  }
}

/** The scripts that a command starts, and whether each is run without an interpreter. */
function findScriptWords({ program, word, args, via }: ShellCommand): [string, boolean][] {
  const words: [string, boolean][] = [];
  // The parser lists an interpreter's script as a command too, and `npx @scope/name` is no path.
  const isWrapped = via.some((wrapper) => !PLAIN_WRAPPER.test(wrapper));
  if (
    word.includes("/") &&
    (!isWrapped || (SCRIPT_NAME.test(word) && INTERPRETER.test(via.at(-1) ?? "")))
  ) {
    words.push([word, !isWrapped]);
  }
  const at = args.findIndex((arg) => !arg.startsWith("-") && arg !== "run");
  const operand = args[at] ?? "";
  const runs =
    INTERPRETER.test(program) &&
    !args.slice(0, at).some((arg) => INLINE_CODE_OR_CHDIR_FLAG.test(arg));
  if (runs && SCRIPT_NAME.test(operand)) words.push([operand, false]);
  return words;
}

/** Reads a hook's command line. `variable` is the one that holds the project's folder. */
export function readHookCommand(
  source: string,
  variable: string,
  { project, home }: Locations,
): HookCommand {
  const commands = parseCommands(source, variable, PROJECT, home);
  const toRealPath = (path: string): string =>
    path.replace(new RegExp(`^(${PROJECT}|${WORKING})`), () => project);
  const tested = commands
    .filter(({ program }) => /^(\[|test|command)$/.test(program))
    .flatMap(({ args }) => args);

  const scripts = commands.flatMap((command) =>
    findScriptWords(command).flatMap(([word, direct]): Script[] => {
      const isAbsolute = /^(\/|[A-Z]:)/.test(word);
      if (!isKnown(word) || !(isAbsolute || isKnown(command.cwd))) return [];
      const path = resolve(toRealPath(command.cwd), toRealPath(word));
      const relative = !isAbsolute && command.cwd.startsWith(WORKING);
      const optional = tested.includes(word) || /\[\[ +(! +)?-[efx] /.test(source);
      return [{ word: word.replace(PROJECT, `$${variable}`), path, relative, direct, optional }];
    }),
  );
  const printing = commands.filter(
    (command) =>
      !command.redirects.some(({ takesOutput }) => takesOutput) &&
      !commands.some(({ pipedFrom }) => pipedFrom.includes(command)) &&
      !/\$\(|`|>&2/.test(source),
  );
  const sources = [source, ...scripts.map(({ path }) => readSmallText(path))];
  return {
    scripts: [...new Map(scripts.map((script) => [script.path, script])).values()],
    text: sources.join("\n").replace(/^[ \t]*(#|\/\/).*$/gm, ""),
    splitsProjectFolder: parseCommands(source, variable, `${PROJECT} rest`, home).some(
      ({ program, word, args }) =>
        !/^(echo|printf)$/.test(program) && [word, ...args].includes(PROJECT),
    ),
    printedFiles: printing
      .filter(({ program, cwd }) => program === "cat" && isKnown(cwd))
      .flatMap(({ cwd, args }) => args.map((arg) => resolve(toRealPath(cwd), toRealPath(arg)))),
    printsText: printing.some(({ program }) => /^(echo|printf)$/.test(program)),
  };
}

/** For a hook in a subfolder's own settings, the CLI takes that subfolder as the project. */
export function hookLocations(machine: Locations, { scope, file }: HookEntry): Locations {
  return scope === "project" ? { ...machine, project: dirname(dirname(file)) } : machine;
}
