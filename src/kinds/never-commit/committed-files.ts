import { workingFolder } from "../../shell/effects.ts";
import { parseInvocation } from "../../shell/invocation.ts";
import { isKnown, type ShellCommand } from "../../shell/line.ts";
import { hasOption, operandTexts } from "../../shell/options.ts";
import { pathFrom } from "../../shell/paths.ts";
import { matchesWildcard } from "../../shell/wildcards.ts";
import { isWithin } from "../../system/paths.ts";
import { listWithGit } from "../gate/files/git-listing.ts";
import { isIgnored } from "../gate/files/ignored.ts";
import { findTargets } from "../gate/files/targets.ts";
import type { ParsedCall } from "../gate/parsed-call.ts";
import { gitSubcommand } from "../gate/read-only.ts";
import type { World } from "../gate/world.ts";

const STAGED = [
  "diff",
  "--cached",
  "--name-only",
  "-z",
  "--no-relative",
  "--no-renames",
  "--diff-filter=d",
];

async function list(
  command: ShellCommand,
  args: string[],
  parsed: ParsedCall,
  world: World,
): Promise<string[]> {
  return (await listWithGit([{ args, prints: "names" }], workingFolder(command), parsed, world))
    .paths;
}

const pathspecs = (command: ShellCommand): string[] =>
  operandTexts(parseInvocation(command)).slice(1);

function isNamedBy(command: ShellCommand, specs: string[], path: string): boolean {
  return specs
    .map((spec) => pathFrom(workingFolder(command), spec))
    .some((spec) => isWithin(spec, path) || matchesWildcard(spec, path));
}

/** The files that `git add` or `git commit` would take from the working tree. */
async function listAdded(
  command: ShellCommand,
  parsed: ParsedCall,
  world: World,
): Promise<string[]> {
  const git = parseInvocation(command);
  const specs = pathspecs(command);
  if (hasOption(git, "--dry-run") || (specs.length === 0 && !hasOption(git, "--all --update")))
    return [];
  if (!world.git) return specs.map((spec) => pathFrom(workingFolder(command), spec));
  const addsNew = gitSubcommand(command) === "add" && !hasOption(git, "--update");
  const isForced = hasOption(git, "--force");
  const options = [
    "--modified",
    ...(addsNew ? ["--others"] : []),
    ...(isForced ? [] : ["--exclude-standard"]),
  ];
  const query = [
    "ls-files",
    "-z",
    "--full-name",
    ...options,
    "--",
    ...(specs.length > 0 ? specs : [":/"]),
  ];
  const deleted = await list(
    command,
    ["ls-files", "-z", "--full-name", "--deleted", ":/"],
    parsed,
    world,
  );
  const added = (await list(command, query, parsed, world)).filter(
    (path) => !deleted.includes(path),
  );

  const { commands } = parsed.line;
  const written = (await findTargets("change", parsed, world))
    .filter(
      (each) =>
        each.access === "write" &&
        each.command &&
        commands.indexOf(each.command) < commands.indexOf(command),
    )
    .flatMap(({ paths }) => paths)
    .filter(
      (path) => addsNew && isKnown(path) && (specs.length === 0 || isNamedBy(command, specs, path)),
    );
  for (const path of written)
    if (isForced || !(await isIgnored(path, parsed, world))) added.push(path);
  return added;
}

/** The paths that a command takes out of the index. Undefined if it is no such command. */
function unstagedSpecs(command: ShellCommand): string[] | undefined {
  const subcommand = gitSubcommand(command);
  const specs = pathspecs(command).filter((spec) => spec !== "HEAD");
  if (subcommand === "reset" && !hasOption(parseInvocation(command), "--soft"))
    return specs.length > 0 ? specs : ["/"];
  const unstages =
    subcommand === "rm" ||
    (subcommand === "restore" && hasOption(parseInvocation(command), "--staged"));
  return unstages ? specs : undefined;
}

/** The files that a commit would add or change, after the staging that comes before it on the line. */
export async function listCommitted(
  commit: ShellCommand,
  parsed: ParsedCall,
  world: World,
): Promise<string[]> {
  const { commands } = parsed.line;
  let staged = await list(commit, STAGED, parsed, world);
  for (const command of commands.slice(0, commands.indexOf(commit))) {
    const specs = unstagedSpecs(command);
    if (specs) staged = staged.filter((path) => !isNamedBy(command, specs, path));
    else if (gitSubcommand(command) === "add")
      staged = [...staged, ...(await listAdded(command, parsed, world))];
  }
  const only = hasOption(parseInvocation(commit), "--include") ? [] : pathspecs(commit);
  const kept = staged.filter((path) => only.length === 0 || isNamedBy(commit, only, path));
  return [...kept, ...(await listAdded(commit, parsed, world))];
}
