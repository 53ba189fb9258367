import type { World } from "../../kinds/gate/world.ts";
import { workingFolder } from "../../shell/effects.ts";
import { parseInvocation } from "../../shell/invocation.ts";
import type { ShellCommand, ShellContext } from "../../shell/line.ts";
import { isListed } from "../../shell/options.ts";
import { parseLine } from "../../shell/parse-line.ts";
import { shellQuote } from "../../system/shell-quote.ts";
import { GIT_BUILTINS } from "./watched.ts";

const MAX_EXPANSIONS = 16;

async function expandAlias(command: ShellCommand, world: World): Promise<string | undefined> {
  const [subcommand] = command.program === "git" ? parseInvocation(command).operands : [];
  if (!subcommand || isListed(GIT_BUILTINS, subcommand.text)) return undefined;
  const folder = workingFolder(command);
  const body = (await world.git?.(folder, ["config", "--get", `alias.${subcommand.text}`]))?.trim();
  if (!body) return undefined;
  const start = body.startsWith("!") ? body.slice(1) : `git ${body}`;
  const args = command.args
    .slice(subcommand.index + 1)
    .map(shellQuote)
    .join(" ");
  // Git runs an alias as `sh -c 'BODY "$@"'`.
  const script = args ? `${start} "$@"` : start;
  return `(cd ${shellQuote(folder)}; sh -c ${shellQuote(script)} git ${args})`;
}

/**
 * What the git aliases of a line stand for, as further lines. Git puts its own folder first on an
 * alias's PATH, so no shim sees those commands start.
 */
export async function expandGitAliases(
  line: string,
  place: ShellContext,
  world: World,
): Promise<string[]> {
  const lines = new Set([line]);
  for (const each of lines) {
    for (const command of parseLine(each, place).commands) {
      const expanded = lines.size <= MAX_EXPANSIONS && (await expandAlias(command, world));
      if (expanded) lines.add(expanded);
    }
  }
  return [...lines].slice(1);
}
