import type { Rule } from "../../model/policy.ts";
import { parseInvocation } from "../../shell/invocation.ts";
import { isKnown, type ShellCommand, UNKNOWN } from "../../shell/line.ts";
import {
  isExcepted,
  matchCommand,
  type Pattern,
  parsePattern,
  parseRuleText,
} from "../../shell/pattern.ts";
import { matchesWildcard } from "../../shell/wildcards.ts";
import { memoize } from "../../system/memoize.ts";
import { oncePerCall, type ParsedCall, unknownIfOpaque } from "./parsed-call.ts";
import { cannotTell, type Ruling } from "./verdict.ts";

/** What in a call a rule's `command` or `tool` names. */
export interface Matches {
  /** The matching commands, in the order in which they would run. */
  commands: ShellCommand[];
  /** The first match as the rule names it, in backticks. It is absent when there is none. */
  named?: string;
  /** Why there may be a match that cannot be seen. */
  doubt?: Ruling;
}

/** A quoted name, a wildcard and a list hide which program is meant. A pipe needs its first one. */
const hidesProgram = memoize((text) => /^(\w+=\S* )*\S*[*'"\\]|[;&]|\|\|/.test(text));

/** Policies hold many patterns for git, so those are told apart by their subcommand. */
const gitNameOf = memoize((text) => /^git (?!stage)[a-z][a-z-]*(?= |$)/.exec(text)?.[0]);

/** A quick test, since most patterns name something that the line does not run. */
function isWorthParsing(text: string, subject: ParsedCall): boolean {
  if (hidesProgram(text)) return true;
  const names = oncePerCall(subject, "names", () => {
    const all = subject.line.commands.map((command) =>
      command.program === "git"
        ? `git ${parseInvocation(command).operands[0]?.text}`
        : command.program,
    );
    return [...new Set(all)].filter(Boolean);
  });
  const gitName = gitNameOf(text);
  return names.some((name) => {
    if (!name.startsWith("git ")) return text.includes(name);
    return gitName ? name === gitName || !isKnown(name) : text.includes("git");
  });
}

function patternsOf(texts: string[] | undefined, subject: ParsedCall): [string, Pattern][] {
  return (texts ?? []).flatMap((text): [string, Pattern][] => {
    const pattern = isWorthParsing(text, subject) && parsePattern(text, subject.place);
    return pattern ? [[text, pattern]] : [];
  });
}

/** Finds what a rule's `command` and `tool` name in a call, less its `except`. */
export function matchRule({ params }: Pick<Rule, "params">, subject: ParsedCall): Matches {
  const { tool } = subject.call;
  if (params.tool?.some((pattern) => matchesWildcard(pattern, tool))) {
    return { commands: [], named: `\`${tool}\`` };
  }
  if (!params.command) return { commands: [] };

  const matches: Matches = { commands: [], doubt: unknownIfOpaque(subject) };
  const patterns = patternsOf(params.command, subject);
  if (patterns.length === 0) return matches;
  const exceptions = patternsOf(params.except, subject).map(([, pattern]) => pattern);
  for (const command of subject.line.commands) {
    for (const [text, pattern] of patterns) {
      const match = matchCommand(pattern, command);
      if (match === "no" || isExcepted(exceptions, command)) continue;
      if (match === "maybe") {
        matches.doubt ??= cannotTell("an argument is not on the line");
        continue;
      }
      matches.named ??= `\`${text}\``;
      matches.commands.push(command);
      break;
    }
  }
  return matches;
}

/** The commands of a call that run a rule's `run`, in any spelling. */
export function checksRunBy({ params }: Pick<Rule, "params">, subject: ParsedCall): ShellCommand[] {
  const patterns = (params.run ?? []).flatMap((script) => {
    const { commands } = parseRuleText(script, subject.place);
    return commands
      .filter((command, index) => {
        const wraps = (commands[index + 1]?.via.length ?? 0) > command.via.length;
        return !wraps && !["cd", "echo", "", UNKNOWN].includes(command.program);
      })
      .map((command) => ({ ...command, via: [], fedBy: [], env: {} }))
      .map((command): Pattern => ({ command, wildcards: new Map() }));
  });
  return subject.line.commands.filter((command) =>
    patterns.some((pattern) => matchCommand(pattern, command) === "yes"),
  );
}
