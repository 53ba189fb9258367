import { parseInvocation } from "../../shell/invocation.ts";
import type { ShellCommand } from "../../shell/line.ts";
import { hasOption } from "../../shell/options.ts";
import { withoutOtherRepositories } from "./command-repository.ts";
import { oncePerCall, type ParsedCall } from "./parsed-call.ts";
import { gitSubcommand } from "./read-only.ts";
import type { World } from "./world.ts";

const makesCommit = (command: ShellCommand): boolean =>
  gitSubcommand(command) === "commit" &&
  !hasOption(parseInvocation(command), "--dry-run --help -h");

/** The `git commit` commands of a call that act on the project's repository. */
export function findCommits(parsed: ParsedCall, world: World): Promise<ShellCommand[]> {
  return oncePerCall(parsed, "commits", () =>
    withoutOtherRepositories(parsed.line.commands.filter(makesCommit), parsed, world),
  );
}
