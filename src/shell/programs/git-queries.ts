import type { GitQuery } from "../effect.ts";
import { type Invocation, parseInvocation } from "../invocation.ts";
import type { ShellCommand, ShellLine } from "../line.ts";
import { hasOption, isListed, operandTexts } from "../options.ts";

/**
 * The options that choose commits or files. A query passes on no other, because one such as
 * `--output` or `--ext-diff` would write a file or run a program.
 */
const SELECTING =
  "--cached --staged --merge-base --diff-filter -S -G --pickaxe-regex --pickaxe-all -n --max-count --skip --since --after --until --before --author --committer --grep -i --all --branches --tags --remotes --merges --no-merges --first-parent --follow -m --include-untracked --only-untracked";

const WITHOUT_CONTENT =
  "--stat --numstat --shortstat --dirstat --summary --compact-summary --raw --check";
const NEVER_CONTENT = "--name-only --name-status --quiet -s --no-patch --help -h";
const WITH_CONTENT = "--patch -p -U --unified --patch-with-stat --patch-with-raw --cc";
const NAMES = [
  "--name-only",
  "-z",
  "--no-relative",
  "--no-renames",
  "--no-ext-diff",
  "--no-textconv",
];

/** Whether a git command prints the changed lines of files. */
export function printsPatch(git: Invocation): boolean {
  const [subcommand = "", action] = operandTexts(git);
  if (hasOption(git, NEVER_CONTENT)) return false;
  if (isListed("diff show", subcommand) && !hasOption(git, WITHOUT_CONTENT)) return true;
  const mayPrint =
    isListed("diff show log", subcommand) || (subcommand === "stash" && action === "show");
  return mayPrint && hasOption(git, WITH_CONTENT);
}

function selectingOptions({ args }: ShellCommand, git: Invocation): string[] {
  const counts = args.filter((arg) => /^-\d+$/.test(arg));
  const options = git.options
    .filter(({ name }) => isListed(SELECTING, name))
    .map(({ name, value }) =>
      value === undefined ? name : name + (name.startsWith("--") ? "=" : "") + value,
    );
  return [...counts, ...options];
}

/** What an earlier `git add` on the line will have staged. */
function stagedEarlier(command: ShellCommand, { commands }: ShellLine): GitQuery[] {
  return commands.slice(0, commands.indexOf(command)).flatMap((earlier): GitQuery[] => {
    if (earlier.program !== "git" || earlier.cwd !== command.cwd) return [];
    const git = parseInvocation(earlier);
    const [subcommand, ...paths] = operandTexts(git);
    if (subcommand !== "add" || hasOption(git, "--dry-run")) return [];
    const untracked = hasOption(git, "--update") ? [] : ["--others"];
    const ignoring = hasOption(git, "--force") ? [] : ["--exclude-standard"];
    const options = ["-z", "--full-name", "--modified", ...untracked, ...ignoring];
    return [
      {
        args: ["ls-files", ...options, "--", ...(paths.length > 0 ? paths : [":/"])],
        prints: "names",
      },
    ];
  });
}

/** Lists the files in the patch that a git command prints. */
export function patchQueries(command: ShellCommand, line: ShellLine): GitQuery[] {
  const git = parseInvocation(command);
  const [subcommand = ""] = operandTexts(git);
  if (subcommand === "status" && hasOption(git, "-v --verbose")) {
    return [{ args: ["diff", ...NAMES, "--cached"], prints: "names" }];
  }
  if (!printsPatch(git) || hasOption(git, "--no-index")) return [];

  const isStash = subcommand === "stash";
  const given = git.operands.slice(isStash ? 2 : 1);
  const end = command.args.indexOf("--");
  const paths = given.filter(({ index }) => end >= 0 && index > end).map(({ text }) => text);
  const named = given.slice(0, given.length - paths.length).map(({ text }) => text);
  // `HEAD:file` names one file's content, and no patch.
  const revisions = named.filter((text) => !/^[^:{]*:(?![!^(/])/.test(text));
  if (revisions.length === 0 && named.length > 0) return [];
  const args = [
    ...(isStash ? ["stash", "show"] : [subcommand]),
    ...NAMES,
    ...(isListed("show log", subcommand) ? ["--format=", "--no-show-signature"] : []),
    ...selectingOptions(command, git),
    ...revisions,
    ...(paths.length > 0 ? ["--", ...paths] : []),
  ];
  const seesIndex =
    subcommand === "diff" && (hasOption(git, "--cached --staged") || revisions.includes("HEAD"));
  const staged = seesIndex && paths.length === 0 ? stagedEarlier(command, line) : [];
  return [{ args, prints: "names" }, ...staged];
}

/** Lists what `git clean` removes, or `git stash --all`, which removes ignored files too. */
export function cleanQuery(command: ShellCommand): GitQuery | undefined {
  const git = parseInvocation(command);
  const [subcommand, ...operands] = operandTexts(git);
  const dryRun = (options: string[], paths: string[]): GitQuery => ({
    args: ["clean", "--dry-run", ...options, "--", ...paths],
    prints: "would-remove",
  });
  if (hasOption(git, "--help -h")) return undefined;
  if (subcommand === "stash") {
    if (!hasOption(git, "--all") || operands[0] === "list") return undefined;
    const paths = operands[0] === "save" ? [] : operands.slice(operands[0] === "push" ? 1 : 0);
    return dryRun(["-d", "-x"], paths.length > 0 ? paths : [":/"]);
  }
  const options = git.options
    .filter(({ name }) => isListed("-d -x -X --force --exclude", name))
    .map(({ name, value }) => (value === undefined ? name : `${name}=${value}`));
  return dryRun(options, operands);
}
