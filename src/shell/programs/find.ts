import { type Glob, isKnown, UNKNOWN } from "../line.ts";
import { isListed } from "../options.ts";
import { escapeGlob } from "../wildcards.ts";

const EXEC_ACTIONS = "-exec -execdir -ok -okdir";
const SUPPORTED_PRIMARIES = `-name -iname -type -o -or -a -print -print0 -delete -depth -mindepth -maxdepth ${EXEC_ACTIONS}`;

export interface FindCommand {
  /** Words for the files found. Each is added to the line's globs, or holds `UNKNOWN`. */
  found: string[];
  /** The commands that it runs, with `{}` still in them. */
  commands: string[][];
  deletes: boolean;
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
  for (const word of end < 0 ? [] : words.slice(end)) {
    if (running && (word === ";" || (word === "+" && running.at(-1) === "{}"))) running = undefined;
    else if (running) running.push(word);
    else if (isListed(EXEC_ACTIONS, word)) {
      running = [];
      commands.push(running);
    } else tests.push(word);
  }

  const names = tests.filter((_, index) => /^-i?name$/.test(tests[index - 1] ?? ""));
  const supported = tests.includes("-o") ? SUPPORTED_PRIMARIES : `${SUPPORTED_PRIMARIES} -prune`;
  const isNarrowed = tests.some((test) => /^(!|-[a-z]+)$/.test(test) && !isListed(supported, test));
  const below = tests.join(" ").includes("-maxdepth 1") ? "" : "**/";
  const found = starts.flatMap((start) =>
    (names.length > 0 ? names : ["*"]).map((name) => {
      if (isNarrowed || !isKnown(name)) return `${start}/${UNKNOWN}`;
      const word = `${start}/${below}${name}`;
      const folder = globs.get(start)?.pattern ?? escapeGlob(start);
      globs.set(word, { pattern: `${folder}/${below}${name}`, dot: true });
      return word;
    }),
  );
  return { found, commands, deletes: tests.includes("-delete") };
}
