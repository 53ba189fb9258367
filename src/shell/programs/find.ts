import {
  type FindExpression,
  type FindSearch,
  type Glob,
  isKnown,
  type ShellCommand,
  UNKNOWN,
} from "../line.ts";
import { isListed } from "../options.ts";
import { escapeGlob } from "../wildcards.ts";
import { PRINT, parseFindExpression, resultNames } from "./find-expression.ts";
import { FIND_VALUES } from "./option-tables.ts";

const EXEC_ACTIONS = "-exec -execdir -ok -okdir";

const MAX_FOLDER_DEPTH = 4096;

export interface FindCommand {
  /** Words for the files found. Each is added to the line's globs, or holds `UNKNOWN`. */
  found: string[];
  /** The commands that it runs, with `{}` still in them. */
  commands: string[][];
  deletes: boolean;
}

/** Adds a word for a search's results. Each different search gets a word of its own. */
function addWord(find: FindSearch, globs: Map<string, Glob>): string {
  const below = `${find.maxDepth === 1 ? "" : "**/"}${find.name}`;
  const isOther = (word: string): boolean =>
    globs.has(word) && JSON.stringify(globs.get(word)?.find) !== JSON.stringify(find);
  let folder = `${find.start}/`;
  while (isOther(folder + below)) folder += "./";
  globs.set(folder + below, { pattern: `${find.startPattern}/${below}`, dot: true, find });
  return folder + below;
}

/** What a `find` command finds, and what it does with it. */
export function parseFind(args: string[], globs: Map<string, Glob>): FindCommand {
  const words = args.filter((arg, index) => index > 0 || !/^-[HLPE]$/.test(arg));
  const end = words.findIndex((word) => /^[-(!]/.test(word));
  const starts =
    end === 0 || words.length === 0 ? ["."] : words.slice(0, end < 0 ? undefined : end);
  const commands: string[][] = [];
  const tests: string[] = [];
  let running: string[] | undefined;
  let deletes = false;
  let valuesLeft = 0;
  for (const word of end < 0 ? [] : words.slice(end)) {
    if (valuesLeft > 0) {
      valuesLeft -= 1;
      tests.push(word);
      continue;
    }
    if (!running && isListed(FIND_VALUES, word)) valuesLeft = word === "-fprintf" ? 2 : 1;
    if (running && (word === ";" || (word === "+" && running.at(-1) === "{}"))) running = undefined;
    else if (running) running.push(word);
    else if (isListed(EXEC_ACTIONS, word)) {
      running = [];
      commands.push(running);
      tests.push("-print");
    } else tests.push(isListed("-print0 -delete", word) ? "-print" : word);
    deletes ||= word === "-delete" && !running;
  }

  const parsed = tests.every(isKnown) ? parseFindExpression(tests) : undefined;
  if (!parsed) return { found: starts.map((start) => `${start}/${UNKNOWN}`), commands, deletes };

  const expression: FindExpression = tests.includes("-print")
    ? parsed
    : { type: "and", parts: [parsed, PRINT] };
  const depth = (name: string, otherwise: number): number =>
    tests.includes(name) ? Number(tests[tests.indexOf(name) + 1]) : otherwise;
  const depths = {
    minDepth: depth("-mindepth", 0),
    maxDepth: depth("-maxdepth", MAX_FOLDER_DEPTH),
  };
  const found = starts.flatMap((start) =>
    [...new Set(resultNames(expression))].map((name) => {
      const startPattern = globs.get(start)?.pattern ?? escapeGlob(start);
      return addWord({ start, startPattern, name, expression, ...depths }, globs);
    }),
  );
  return { found, commands, deletes };
}

/** A `find` with what it leaves unsaid: `.` for its folder, and `-delete` if it feeds `xargs rm`. */
export function withFindSpelledOut(command: ShellCommand): ShellCommand {
  const { program, args, sink } = command;
  if (program !== "find") return command;
  const start = /^(-[a-z]{2}|[(!])/.test(args[0] ?? "(") ? ["."] : [];
  const feedsRm =
    sink.to === "pipe" &&
    sink.commands.some((each) => each.program === "rm" && each.via.includes("xargs"));
  return { ...command, args: [...start, ...args, ...(feedsRm ? ["-delete"] : [])] };
}
