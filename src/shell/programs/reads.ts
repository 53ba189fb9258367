import type { Effect } from "../effect.ts";
import { parseInvocation } from "../invocation.ts";
import type { ShellCommand, ShellLine } from "../line.ts";
import { hasOption, isListed, operandTexts, optionValues, splitArguments } from "../options.ts";
import { patchQueries, printsPatch } from "./git-queries.ts";
import { ownEntry } from "./option-tables.ts";

/** Programs that print the files that they are given, with the options that take a value. */
const PRINTERS: Record<string, string> = {
  ...Object.fromEntries(
    "cat tac nl less more bat batcat base64 base32 basenc xxd od hexdump hd strings rev uniq paste join comm fold fmt pr expand column iconv zcat diff sdiff view vi vim nano ex ed Get-Content"
      .split(" ")
      .map((name) => [name, ""]),
  ),
  head: "-n -c",
  tail: "-n -c",
  cut: "-d -f -c -b",
  sort: "-k -t -o",
  shuf: "-n -o",
};

/** Programs whose first operand is a script, with the options that give it instead. */
const SCRIPT_OPTIONS: Record<string, string> = {
  sed: "-e -f --expression --file",
  awk: "-f",
  gawk: "-f",
  perl: "-e -E",
  jq: "-f",
  yq: "",
};

const SEARCH_VALUES =
  "-e --regexp -f --file -A -B -C -m --max-count --context --include --exclude --exclude-dir";
const RIPGREP_VALUES = `${SEARCH_VALUES} -g --glob --iglob -t --type -T --type-not -r --replace -j -d --max-depth`;

export const isPrinter = (program: string): boolean => Object.hasOwn(PRINTERS, program);

const read = (path: string): Effect => ({ access: "read", path });
const copy = (path: string): Effect => ({ access: "read", path, below: "some" });
const readAll = (path: string): Effect => ({ access: "read", path, below: "all" });

function searchReads(program: string, args: string[], isPiped: boolean): Effect[] {
  const isRipgrep = isListed("rg ag", program);
  const skipsIgnored = isRipgrep || program === "git";
  const parsed = splitArguments(args, { values: isRipgrep ? RIPGREP_VALUES : SEARCH_VALUES });
  const namesOnly = "-l -q -c --files --files-with-matches --files-without-match --quiet --count";
  if (hasOption(parsed, isRipgrep ? namesOnly : `${namesOnly} -L`)) return [];

  const paths = operandTexts(parsed);
  const given = hasOption(parsed, "-e --regexp -f --file");
  const patterns = given ? optionValues(parsed, "-e --regexp") : paths.splice(0, 1);
  const recursive =
    skipsIgnored || hasOption(parsed, "-r -R --recursive --dereference-recursive -d --directories");
  if (paths.length === 0 && recursive && !(isPiped && isRipgrep)) paths.push(".");
  const globs = optionValues(parsed, "--include -g --glob --iglob");
  const unrestricted = parsed.options.filter(({ name }) => isListed("-u --unrestricted", name));
  const search = {
    include: [
      ...globs.filter((glob) => !glob.startsWith("!")),
      ...optionValues(parsed, "-t --type").map((type) => `*.${type}*`),
    ],
    exclude: [
      ...optionValues(parsed, "--exclude --exclude-dir"),
      ...globs.filter((glob) => glob.startsWith("!")).map((glob) => glob.slice(1)),
    ],
    skipsHidden: isRipgrep && !hasOption(parsed, "--hidden -.") && unrestricted.length < 2,
    skipsIgnored:
      skipsIgnored &&
      unrestricted.length === 0 &&
      !hasOption(parsed, "--no-ignore --no-ignore-vcs --no-index --no-exclude-standard"),
    patterns: hasOption(parsed, "-v --invert-match -f --file --passthru") ? undefined : patterns,
  };
  const searched = paths.map(
    (path): Effect => ({ ...read(path), search, below: recursive ? "all" : undefined }),
  );
  // What a file of patterns holds shows in the lines that match.
  return [...searched, ...optionValues(parsed, "-f --file").map((path) => read(path))];
}

function gitReads(command: ShellCommand, line: ShellLine): Effect[] {
  const invocation = parseInvocation(command);
  const [first] = invocation.operands;
  const subcommand = first?.text ?? "";
  if (subcommand === "grep") {
    return searchReads("git", command.args.slice((first?.index ?? 0) + 1), false);
  }
  const queries = patchQueries(command, line);
  const patch: Effect[] = queries.length > 0 ? [{ ...read("."), listedBy: queries }] : [];
  const printsFile =
    subcommand === "blame" || (subcommand === "cat-file" && !hasOption(invocation, "-e -s -t"));
  if (!printsFile && !printsPatch(invocation)) return patch;
  const named = operandTexts(invocation)
    .slice(1)
    .filter((operand) => !/^:([!^]|\(.*exclude)/.test(operand))
    .map((operand) => read(operand.replace(/^[^:]*:/, "")));
  return [...named, ...patch];
}

/** The files whose content a command prints, sends, or copies to where it could be read. */
export function readEffects(command: ShellCommand, line: ShellLine): Effect[] {
  const { program, args } = command;
  const printer = ownEntry(PRINTERS, program);
  if (printer !== undefined) {
    const parsed = splitArguments(args, { values: printer });
    if (program === "diff" && hasOption(parsed, "-q --brief")) return [];
    return operandTexts(parsed).map(program === "diff" && hasOption(parsed, "-r") ? readAll : read);
  }
  const script = ownEntry(SCRIPT_OPTIONS, program);
  if (script !== undefined) {
    const values = program.endsWith("awk") ? `${script} -v -F` : script;
    // jq's `--arg NAME VALUE` takes two words.
    const plain = args.filter(
      (_, index) =>
        !args.slice(Math.max(index - 2, 0), index).some((arg) => arg.startsWith("--arg")),
    );
    const parsed = splitArguments(plain, { values, joined: "-i -I -M -m" });
    if (hasOption(parsed, "-i --in-place")) return [];
    return operandTexts(parsed)
      .slice(hasOption(parsed, script) ? 0 : 1)
      .map(read);
  }
  if (isListed("grep egrep fgrep zgrep rg ag", program)) {
    return searchReads(program, args, command.pipedFrom.length > 0);
  }
  switch (program) {
    case "git":
      return gitReads(command, line);
    case "dd":
      return args.filter((arg) => arg.startsWith("if=")).map((arg) => read(arg.slice(3)));
    case "openssl":
    case "xargs":
      return args.filter((_, index) => isListed("-in -a", args[index - 1] ?? "")).map(read);
    case "curl":
      return args.flatMap((arg, index) => {
        const sent = /^(?:file:\/\/|(?:[\w-]+=?)?@)(.+)/.exec(arg)?.[1];
        if (isListed("-T --upload-file", args[index - 1] ?? "")) return read(arg);
        return sent ? read(sent) : [];
      });
    case "tar":
    case "zip":
    case "gzip":
      return operandTexts(splitArguments(args, { values: "-f -C --exclude -x" })).map(copy);
    case "cp":
    case "mv":
    case "ln":
    case "scp":
    case "rsync":
    case "install": {
      const values = program === "rsync" ? "--exclude -e" : "-t --target-directory -m";
      const parsed = splitArguments(args, { values });
      const paths = operandTexts(parsed);
      const target = optionValues(parsed, "-t --target-directory")[0] ?? paths.pop();
      const copiedTo = target?.includes(":") && isListed("scp rsync", program) ? undefined : target;
      return paths.map((path) => ({ ...copy(path), copiedTo }));
    }
    default:
      return [];
  }
}
