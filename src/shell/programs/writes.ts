import { basename } from "pathe";
import type { Effect } from "../effect.ts";
import { parseInvocation } from "../invocation.ts";
import { isKnown, type ShellCommand, UNKNOWN } from "../line.ts";
import { hasOption, operandTexts, optionValues, splitArguments } from "../options.ts";
import { rewrittenOperands } from "./formatters.ts";
import { cleanQuery } from "./git-queries.ts";
import { ownEntry } from "./option-tables.ts";

/** Programs that write to the value of an option. */
const OUTPUT_OPTIONS: Record<string, string> = {
  curl: "-o --output",
  wget: "-O --output-document -P --directory-prefix",
  sort: "-o --output",
  unzip: "-d",
};

const touch = (path: string): Effect => ({ access: "write", path });
const write = (path: string): Effect => ({ ...touch(path), added: UNKNOWN });
const rewrite = (path: string): Effect => ({ ...write(path), below: "some" });
const remove = (path: string): Effect => ({ access: "delete", path });
const removeAll = (path: string): Effect => ({ ...remove(path), below: "all" });

function copyWrites(program: string, args: string[]): Effect[] {
  const values =
    program === "rsync" ? "-e --exclude --include" : "-t --target-directory -S -m -o -g";
  const parsed = splitArguments(args, { values });
  if (hasOption(parsed, "--dry-run")) return [];
  const sources = operandTexts(parsed);
  if (program === "install" && hasOption(parsed, "-d")) return sources.map(touch);
  const [folder] = optionValues(parsed, "-t --target-directory");
  const target = folder ?? (sources.length > 1 ? sources.pop() : ".") ?? ".";
  const mergesInto = (source: string): boolean =>
    hasOption(parsed, "-T") || (program === "rsync" && source.endsWith("/"));
  const names = sources.map((source) => (mergesInto(source) ? "." : basename(source)));
  const below = hasOption(parsed, "--delete") ? "all" : "some";
  const written: Effect = { ...write(target), names, below };
  return program === "mv" ? [...sources.map(removeAll), written] : [written];
}

function editWrites(program: string, args: string[]): Effect[] {
  const scriptOptions = program === "sed" ? "-e --expression -f --file" : "-e -E";
  const parsed = splitArguments(args, { values: scriptOptions, joined: "-i -I -M -m" });
  if (!hasOption(parsed, "-i --in-place")) return [];
  // BSD sed takes the backup suffix as a word of its own, which is often empty.
  const paths = operandTexts(parsed).filter(Boolean);
  const given = optionValues(parsed, scriptOptions);
  const script = (given.length > 0 ? given : paths.splice(0, 1)).join("\n").slice(0, 10_000);
  const substitutions = [
    ...script.matchAll(/\bs([/|#,@!:])((?:\\.|(?!\1)[^\\])*)\1((?:\\.|(?!\1)[^\\])*)\1/g),
  ];
  const plain = (texts: (string | undefined)[]): string =>
    texts
      .filter(Boolean)
      .join("\n")
      .replace(/\\(\W)/g, "$1");
  const inserted = /(?:^|[\d$/])\s?[aic][\\ ](.*)/s.exec(script)?.[1];
  const added = plain([
    ...substitutions.map(([, , old = "", text]) => text?.replace(/(?<!\\)&/g, () => old)),
    substitutions.length > 0 ? "" : inserted,
  ]);
  const removed = plain(substitutions.map((substitution) => substitution[2]));
  return paths.map((path) => ({ ...touch(path), added, removed }));
}

function patchWrites(patch: string): Effect[] {
  if (!isKnown(patch)) return [write(UNKNOWN)];
  return patch.split(/^(?=--- .*\n\+\+\+ )/m).flatMap((section) => {
    const [, before, after] =
      /^--- (?:a\/)?([^\t\n]+).*\n\+\+\+ (?:b\/)?([^\t\n]+)/.exec(section) ?? [];
    if (!before || !after) return [];
    const lines = section.split("\n").slice(2);
    const linesStartingWith = (mark: string): string =>
      lines.flatMap((line) => (line.startsWith(mark) ? line.slice(1) : [])).join("\n");
    if (after === "/dev/null") return remove(before);
    return { ...touch(after), added: linesStartingWith("+"), removed: linesStartingWith("-") };
  });
}

function gitWrites(command: ShellCommand): Effect[] {
  const invocation = parseInvocation(command);
  const [subcommand, ...paths] = operandTexts(invocation);
  if (hasOption(invocation, "--dry-run --cached --check")) return [];
  switch (subcommand) {
    case "rm":
      return paths.map(removeAll);
    case "mv":
      return copyWrites("mv", ["--", ...paths]);
    case "restore":
      if (hasOption(invocation, "--staged") && !hasOption(invocation, "--worktree")) return [];
      return paths.map(rewrite);
    case "checkout": {
      // One plain word is a branch, and so is the first of several.
      const isPath = command.args.includes("--") || /\.\w*$/.test(paths[0] ?? "");
      return hasOption(invocation, "-b -B") ? [] : paths.slice(isPath ? 0 : 1).map(rewrite);
    }
    case "clean":
    case "stash": {
      const query = cleanQuery(command);
      return query ? [{ ...remove("."), below: "some", listedBy: [query] }] : [];
    }
    case "apply":
      return patchWrites(command.input);
    default:
      return [];
  }
}

/** The files that a command writes, moves or deletes. */
export function writeEffects(command: ShellCommand): Effect[] {
  const { program, args, input } = command;
  const operands = (values?: string): string[] => operandTexts(splitArguments(args, { values }));
  switch (program) {
    case "rm":
      return operands().map(
        hasOption(parseInvocation(command), "--recursive") ? removeAll : remove,
      );
    case "rimraf":
    case "trash":
      return operands().map(removeAll);
    case "rmdir":
    case "unlink":
    case "shred":
      return operands().map(remove);
    case "gzip":
    case "xz":
      return hasOption(splitArguments(args), "-c -k -l -t") ? [] : operands().map(remove);
    case "touch":
    case "truncate":
      return operands("-r --reference -d -t -s --size").map(touch);
    case "chmod":
    case "chown":
    case "chgrp":
      return operands().map((path) => ({ ...touch(path), below: "some" }));
    case "tee":
    case "sponge": {
      const removed = hasOption(splitArguments(args), "-a --append") ? "" : undefined;
      return operands().map((path) => ({ ...touch(path), added: input, removed }));
    }
    case "cp":
    case "mv":
    case "ln":
    case "rsync":
    case "install":
      return copyWrites(program, args);
    case "sed":
    case "perl":
      return editWrites(program, args);
    case "awk":
    case "gawk":
      return args.includes("inplace") ? operands("-i -v -F").slice(1).map(write) : [];
    case "dd":
      return args.filter((arg) => arg.startsWith("of=")).map((arg) => write(arg.slice(3)));
    case "tar": {
      const parsed = splitArguments([`-${args[0]}`.replace(/^--/, "-"), ...args.slice(1)], {
        values: "-f --file -C --directory",
      });
      if (hasOption(parsed, "-c --create")) return optionValues(parsed, "-f --file").map(write);
      if (!hasOption(parsed, "-x --extract")) return [];
      return [rewrite(optionValues(parsed, "-C --directory")[0] ?? ".")];
    }
    case "patch":
      return [...operands("-p -i -d").slice(0, 1).map(write), ...patchWrites(input)];
    case "git":
      return gitWrites(command);
    default: {
      const values = ownEntry(OUTPUT_OPTIONS, program);
      if (values) return optionValues(splitArguments(args, { values }), values).map(write);
      return rewrittenOperands(command).map(rewrite);
    }
  }
}
