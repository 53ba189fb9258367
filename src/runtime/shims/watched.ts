import { basename } from "node:path";
import { rulesActing } from "../../kinds/kinds.ts";
import type { Rule } from "../../model/policy.ts";
import { parseInvocation } from "../../shell/invocation.ts";
import type { ShellCommand, ShellContext } from "../../shell/line.ts";
import { parsePattern } from "../../shell/pattern.ts";

/** A rule as it applies inside scripts, with the commands that its patterns name. */
export interface WatchingRule {
  rule: Rule;
  commands: ShellCommand[];
}

/** Git lets no alias replace these, and none of them runs a command from its arguments. */
export const GIT_BUILTINS =
  "add am apply archive blame branch cat-file check-attr check-ignore checkout cherry-pick clean clone commit commit-tree config count-objects describe diff diff-files diff-index diff-tree fetch for-each-ref format-patch fsck gc grep hash-object help init log ls-files ls-remote ls-tree merge merge-base mv name-rev notes pull push read-tree reflog remote reset restore rev-list rev-parse revert rm shortlog show show-ref stash status switch symbolic-ref tag update-index update-ref var version worktree write-tree";

export function watchingRules(rules: Rule[], place: ShellContext): WatchingRule[] {
  return rulesActing("before-call", rules).flatMap(({ rule, role }) => {
    const texts = role.commandsInScripts?.(rule, place) ?? [];
    if (texts.length === 0) return [];
    const { tool: _tool, ...params } = rule.params;
    return {
      rule: params.command ? { ...rule, params: { ...params, command: texts } } : rule,
      commands: texts.flatMap((text) => parsePattern(text, place)?.command ?? []),
    };
  });
}

/** The names by which a script would find a pattern's command on PATH. A shim sees no pipe. */
export function shimNames({ program, word, args, via, pipedFrom }: ShellCommand): string[] {
  if (pipedFrom.length > 0 || (via.length === 0 && /^\.{0,2}[^/]+\//.test(word))) return [];
  const names = via[0] ? [via[0]] : [program, basename(word)];
  if (names[0] === "python" || names[0] === "pip") names.push(`${names[0]}3`);
  if (names[0] === "docker" && args[0] === "compose") names.push("docker-compose");
  return names.filter((name) => /^\w[\w.+-]*$/.test(name));
}

/** The git subcommands that none of these commands can concern. */
export function unwatchedGitSubcommands(commands: ShellCommand[]): string[] {
  const watched = commands
    .filter(({ program }) => program === "git")
    .map((command) => parseInvocation(command).operands[0]?.text ?? "*");
  if (watched.some((subcommand) => !/^[\w-]+$/.test(subcommand))) return [];
  return GIT_BUILTINS.split(" ").filter((subcommand) => !watched.includes(subcommand));
}
