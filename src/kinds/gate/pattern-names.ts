// Most patterns name something that a line does not run, and these tell so without parsing them.
import { startsWithCmdlet } from "../../shell/cmdlet-pattern.ts";
import { parseInvocation } from "../../shell/invocation.ts";
import { isKnown } from "../../shell/line.ts";
import { memoize } from "../../system/memoize.ts";
import { oncePerCall, type ParsedCall } from "./parsed-call.ts";

/**
 * Whether a pattern's program cannot be read from its text: it has a quoted name, a wildcard or a
 * command list. A pipeline does not count, because its first program must match.
 */
const hidesProgram = memoize((text) => /^(\w+=\S* )*\S*[*'"\\]|[;&]|\|\|/.test(text));

/** Policies hold many patterns for git, so those are told apart by their subcommand. */
const parseGitSubcommand = memoize((text) => /^git (?!stage)[a-z][a-z-]*(?= |$)/.exec(text)?.[0]);

/** The programs that a line runs, and for git each with its subcommand. */
export function listRunNames(parsed: ParsedCall): string[] {
  return oncePerCall(parsed, "names", () => {
    const all = parsed.line.commands.map((command) =>
      command.program === "git"
        ? `git ${parseInvocation(command).operands[0]?.text}`
        : command.program.toLowerCase(),
    );
    return [...new Set(all)];
  });
}

/** Whether a pattern could match a command that has one of those names. */
export function mayName(pattern: string, name: string): boolean {
  if (hidesProgram(pattern) || startsWithCmdlet(pattern)) return true;
  if (!name.startsWith("git ")) return name !== "" && pattern.toLowerCase().includes(name);
  const gitName = parseGitSubcommand(pattern);
  return gitName ? name === gitName || !isKnown(name) : pattern.includes("git");
}
