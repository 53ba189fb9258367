import type { Rule } from "../../model/policy.ts";
import { parseInvocation } from "../../shell/invocation.ts";
import { isKnown, type ShellCommand, UNKNOWN } from "../../shell/line.ts";
import type { PathFacts, PathReading } from "../../shell/path-operands.ts";
import {
  isExcepted,
  matchCommand,
  type Pattern,
  parsePattern,
  parseRuleText,
} from "../../shell/pattern.ts";
import { matchesWildcard } from "../../shell/wildcards.ts";
import { memoize } from "../../system/memoize.ts";
import { normalizePath } from "../../system/paths.ts";
import { oncePerCall, type ParsedCall, unknownIfOpaque } from "./parsed-call.ts";
import { cannotTell, type Ruling } from "./verdict.ts";
import { rootsAround } from "./worktrees.ts";
import type { World } from "./world.ts";

/** The parts of a call that match a rule's `command` or `tool`. */
export interface Matches {
  /** The matching commands, in the order in which they would run. */
  commands: ShellCommand[];
  /** The first match as the rule names it, in backticks. It is absent when there is none. */
  named?: string;
  /** Set when the call may match but the command line does not show it. */
  doubt?: Ruling;
}

/**
 * Whether a pattern's program cannot be read from its text: it has a quoted name, a wildcard or a
 * command list. A pipeline does not count, because its first program must match.
 */
const hidesProgram = memoize((text) => /^(\w+=\S* )*\S*[*'"\\]|[;&]|\|\|/.test(text));

/** Policies hold many patterns for git, so those are told apart by their subcommand. */
const parseGitSubcommand = memoize((text) => /^git (?!stage)[a-z][a-z-]*(?= |$)/.exec(text)?.[0]);

/** A quick test, since most patterns name something that the line does not run. */
function isWorthParsing(text: string, parsed: ParsedCall): boolean {
  if (hidesProgram(text)) return true;
  const names = oncePerCall(parsed, "names", () => {
    const all = parsed.line.commands.map((command) =>
      command.program === "git"
        ? `git ${parseInvocation(command).operands[0]?.text}`
        : command.program,
    );
    return [...new Set(all)].filter(Boolean);
  });
  const gitName = parseGitSubcommand(text);
  return names.some((name) => {
    if (!name.startsWith("git ")) return text.includes(name);
    return gitName ? name === gitName || !isKnown(name) : text.includes("git");
  });
}

function parseRelevantPatterns(
  texts: string[] | undefined,
  parsed: ParsedCall,
  paths: PathReading,
): [string, Pattern][] {
  return (texts ?? []).flatMap((text): [string, Pattern][] => {
    const pattern = isWorthParsing(text, parsed) && parsePattern(text, parsed.place);
    return pattern ? [[text, { ...pattern, paths }]] : [];
  });
}

/** Takes each path as it is written, for a caller that has no disk. */
function withoutLinks({ place: { projectRoot } }: ParsedCall): PathFacts {
  return { projectRoot, roots: [projectRoot], realPath: normalizePath };
}

/** Matches a call against a rule's `command` and `tool`, leaving out what `except` names. */
export function matchRule(
  { params }: Pick<Rule, "params">,
  parsed: ParsedCall,
  facts: PathFacts = withoutLinks(parsed),
): Matches {
  const { tool } = parsed.call;
  if (params.tool?.some((pattern) => matchesWildcard(pattern, tool))) {
    return { commands: [], named: `\`${tool}\`` };
  }
  if (!params.command) return { commands: [] };

  const matches: Matches = { commands: [], doubt: unknownIfOpaque(parsed) };
  const patterns = parseRelevantPatterns(params.command, parsed, { ...facts, isException: false });
  if (patterns.length === 0) return matches;
  const exceptions = parseRelevantPatterns(params.except, parsed, {
    ...facts,
    isException: true,
  }).map(([, pattern]) => pattern);
  for (const command of parsed.line.commands) {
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

/**
 * Like `matchRule`, and follows links and worktrees. A first match finds the paths that matter, so
 * the disk is read only for a pattern that has a path.
 */
export async function matchRuleOnDisk(
  rule: Pick<Rule, "params">,
  parsed: ParsedCall,
  world: World,
): Promise<Matches> {
  const real = new Map<string, string>();
  let { roots } = withoutLinks(parsed);
  for (;;) {
    const missing = new Set<string>();
    const realPath = (path: string): string => {
      if (!real.has(path)) missing.add(path);
      return real.get(path) ?? normalizePath(path);
    };
    const matches = matchRule(rule, parsed, { projectRoot: world.projectRoot, roots, realPath });
    if (missing.size === 0) return matches;
    await Promise.all([...missing].map(async (path) => real.set(path, await world.realPath(path))));
    roots = await rootsAround([...real.values()], parsed, world);
  }
}

/** The commands of a call that run a rule's `run`, in any spelling. */
export function findCheckCommands(
  { params }: Pick<Rule, "params">,
  parsed: ParsedCall,
): ShellCommand[] {
  const patterns = (params.run ?? []).flatMap((script) => {
    const { commands } = parseRuleText(script, parsed.place);
    return commands
      .filter((command, index) => {
        const wraps = (commands[index + 1]?.via.length ?? 0) > command.via.length;
        return !wraps && !["cd", "echo", "", UNKNOWN].includes(command.program);
      })
      .map((command) => ({ ...command, via: [], pipedFrom: [], env: {} }))
      .map((command): Pattern => ({ command, wildcards: new Map() }));
  });
  return parsed.line.commands.filter((command) =>
    patterns.some((pattern) => matchCommand(pattern, command) === "yes"),
  );
}
