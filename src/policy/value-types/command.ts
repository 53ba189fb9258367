import type { ShellContext } from "../../shell/line.ts";
import { parsePattern } from "../../shell/pattern.ts";
import { tryOrUndefined } from "../../system/try-or-undefined.ts";
import { COMMON_PROGRAMS, WITH_SUBCOMMANDS } from "./programs.ts";
import { misspelt, type Reading } from "./reading.ts";

/** A policy is read the same in every project, so its values are tried in an invented one. */
export const ANY_PLACE: ShellContext = {
  cwd: "/project",
  home: "/home/you",
  projectRoot: "/project",
};

const NEEDS_PROGRAM = "must start with a program's name, as in `git push`.";
const SQL_OBJECT = "table|database|schema|index|view|column|user|role|keyspace|collection";
/** `truncate` is a program too, so in lower case a statement is known by its second word. */
const STATEMENTS = [
  /^(?:DROP|TRUNCATE|DELETE|ALTER|INSERT|UPDATE|GRANT|REVOKE|SELECT|CREATE)(?:[\s;]|$)/,
  new RegExp(
    `^(?:(?:drop|truncate|alter|create) +(?:${SQL_OBJECT})|delete +from|insert +into|update +\\S+ +set|grant +all|flush(?:all|db))(?:[\\s;]|$)`,
    "i",
  ),
  /^db\.[\w.]+\(/,
];
/** `rm -rf .*` and `grep a$` are sound commands, so these count only at the ends and at options. */
const REGEX =
  /^\^|^\.[*+]|\w\.[*+]-| -[\w-]+(?:\.[*+]|\$$)| \([\w-]+(?:\|[\w-]+)+\)|^git push \.[*+](?: |$)/;
/** `[slug]` may be a real name, so only the words of a usage line count in square brackets. */
const PLACEHOLDER =
  /<[\w -]+>|\s(?:\.\.\.|…|\[(?:-[^\]]*|(?:option|flag|arg|remote|branch|path|file|package|url)s?\.*)\])(?:\s|$)/i;

function findSyntaxProblem(command: string): string | undefined {
  if (command.startsWith("mcp__"))
    return 'names a tool. Give it as "tool", in a kind that takes one.';
  const [, permitted] = /^Bash\((.+?)(?::\*| \*)?\)$/.exec(command) ?? [];
  if (permitted) return `${NEEDS_PROGRAM} Write it as "${permitted}".`;

  const unquoted = command.replace(/\\.|'[^']*'|"(?:\\.|[^"\\])*"/g, "_");
  if (/['"]/.test(unquoted)) return "has a quote that is never closed.";
  if (/(^|[\s=])[“‘]/.test(unquoted))
    return "has a typographic quote, which no shell reads as one. Type \" or '.";
  if (/^[$#-]|^\w+\(/.test(unquoted)) return NEEDS_PROGRAM;
  if (
    /&&|\|\||;\s*\S|^\S+(?: [\w-]+)?, \w/.test(unquoted) &&
    !/^(?:echo|printf) [^;&|]*$/.test(unquoted)
  ) {
    return "holds several commands. Give each its own bullet.";
  }
  if (PLACEHOLDER.test(unquoted)) {
    return "has a placeholder. Leave it out: further arguments match anyway.";
  }
  const [program = "", subcommand = ""] = unquoted.split(/\s+/);
  const hasOddSubcommand =
    WITH_SUBCOMMANDS.has(program) && /^[^-]*(?:\.[*+]|\{\w+,|\w\$$)/.test(subcommand);
  const hasClass = /\\[sSwWd][+*]|^\\b|\\b$/.test(command.replace(/'[^']*'|"[^"]*"/g, "_"));
  if (hasOddSubcommand || hasClass || REGEX.test(unquoted)) {
    return "is not a regular expression. Write the command's words, with a bullet for each form: further arguments match anyway.";
  }
  return undefined;
}

/** Puts a well-known program and its subcommand in lower case, and drops a permission rule's `:*`. */
function normalizeCommand(written: string): string {
  const [, first = "", rest = ""] = /^(\S*)(.*)$/s.exec(written) ?? [];
  const program = COMMON_PROGRAMS.has(first.toLowerCase()) ? first.toLowerCase() : first;
  if (!WITH_SUBCOMMANDS.has(program)) return program + rest;
  // Further on, as in `npm run db:*` or `docker push app:*`, it is a wildcard like any other.
  return (
    program +
    rest
      .replace(/^( [\w-]+):\*$/, "$1")
      .replace(/^ [A-Z][A-Za-z-]+(?= |$)/, (word) => word.toLowerCase())
  );
}

/** Reads the words of one shell command. */
export function readCommand(written: string): Reading {
  if (STATEMENTS.some((statement) => statement.test(written.replace(/^["']/, "")))) {
    return {
      problem:
        "is text that a program is given, and names no program. Name the one that gets it, as in `psql` or `psql *TRUNCATE*`.",
    };
  }
  // Quotes around the whole would make it one word, which is right only for a path with a space.
  const command = normalizeCommand(written.replace(/^(["'])([\w-]+ [^"']*)\1$/, "$2"));
  const problem = findSyntaxProblem(command);
  if (problem) return { problem };
  if (/^git (?:\w+ )+-(?:force|hard|delete|amend|no-verify)(?: |$)/.test(command)) {
    return misspelt("has a long option with one dash", command.replace(/ -(?=\w[\w-]{3})/g, " --"));
  }
  if (!/[<>=|]/.test(command)) return [command];
  const named = tryOrUndefined(() => parsePattern(command, ANY_PLACE))?.command;
  const program = named?.cmdlet?.name ?? named?.program;
  if (program?.startsWith("-"))
    return { problem: "holds several forms. Give each its own bullet." };
  return program ? [command] : { problem: NEEDS_PROGRAM };
}
