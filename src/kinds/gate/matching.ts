import type { Rule } from "../../model/policy.ts";
import { type ShellCommand, UNKNOWN } from "../../shell/line.ts";
import type { PathFacts, PathReading } from "../../shell/path-operands.ts";
import {
  isExcepted,
  matchCommand,
  type Pattern,
  parsePattern,
  parseRuleText,
} from "../../shell/pattern.ts";
import { withFindSpelledOut } from "../../shell/programs/find.ts";
import { matchesWildcard } from "../../shell/wildcards.ts";
import { listStrings } from "../../system/json.ts";
import { normalizePath } from "../../system/paths.ts";
import {
  commandMeetsPatterns,
  matchText,
  meetsPatterns,
  meetsTextConditions,
} from "./conditions.ts";
import { discardsWork } from "./discards-work.ts";
import { foldPath } from "./files/folding.ts";
import { type ParsedCall, unknownIfOpaque } from "./parsed-call.ts";
import { listRunNames, mayName } from "./pattern-names.ts";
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

function parseRelevantPatterns(
  texts: string[] | undefined,
  parsed: ParsedCall,
  paths: PathReading,
): [string, Pattern][] {
  return (texts ?? []).flatMap((text): [string, Pattern][] => {
    const isRelevant = listRunNames(parsed).some((name) => mayName(text, name));
    const pattern = isRelevant && parsePattern(text, parsed.place);
    return pattern ? [[text, { ...pattern, paths }]] : [];
  });
}

interface DiskFacts extends PathFacts {
  read(path: string): string | undefined;
}

/** Takes each path as it is written, for a caller that has no disk. */
function withoutDisk({ place: { projectRoot }, line }: ParsedCall): DiskFacts {
  const read = (path: string): string | undefined => line.written.get(path);
  return { projectRoot, roots: [projectRoot], realPath: normalizePath, read };
}

/** Matches a call against a rule's `command` and `tool`, as `except` and `containing` narrow them. */
export function matchRule(
  { params }: Pick<Rule, "params">,
  parsed: ParsedCall,
  facts: DiskFacts = withoutDisk(parsed),
): Matches {
  const { tool, input } = parsed.call;
  const isNamedTool = params.tool?.some((pattern) => matchesWildcard(pattern, tool));
  if (isNamedTool && meetsTextConditions({ params }, listStrings(input).join("\n"))) {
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
    const spelledOut = withFindSpelledOut(command);
    for (const [text, pattern] of patterns) {
      const match = matchCommand(pattern, spelledOut);
      if (match === "no" || isExcepted(exceptions, spelledOut)) continue;
      const textMatch = matchText({ params }, command, facts.read);
      if (textMatch === "no") continue;
      if (match === "maybe" || textMatch === "maybe") {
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

async function withPatterns(
  rule: Pick<Rule, "params">,
  matches: Matches,
  parsed: ParsedCall,
  world: World,
): Promise<Matches> {
  if (!matches.named || !(rule.params.matching ?? rule.params["not-matching"])) return matches;
  if (matches.commands.length === 0) {
    return meetsPatterns(rule, listStrings(parsed.call.input), world) ? matches : { commands: [] };
  }
  const answers = await Promise.all(
    matches.commands.map((each) => commandMeetsPatterns(rule, each, parsed, world)),
  );
  const commands = matches.commands.filter((_, index) => answers[index]);
  const doubt = answers.includes(undefined)
    ? cannotTell("an argument is not on the line")
    : matches.doubt;
  const lacks =
    rule.params["not-matching"]?.map((pattern) => ` with no text that matches \`${pattern}\``)[0] ??
    "";
  return { commands, doubt, named: commands.length > 0 ? matches.named + lacks : undefined };
}

async function withOnlyIf(
  { params }: Pick<Rule, "params">,
  matches: Matches,
  parsed: ParsedCall,
  world: World,
): Promise<Matches> {
  if (!params["only-if"] || matches.commands.length === 0) return matches;
  const answers = await Promise.all(
    matches.commands.map((each) => discardsWork(each, parsed, world)),
  );
  const commands = matches.commands.filter((_, index) => answers[index]);
  const [first] = commands;
  const doubt = answers.includes(undefined)
    ? cannotTell("what it discards is not on the line")
    : matches.doubt;
  const named =
    first && matchRule({ params }, { ...parsed, line: { ...parsed.line, commands } }).named;
  return {
    commands,
    doubt,
    named: first && `${named ?? matches.named} on work that is saved nowhere else`,
  };
}

/**
 * Like `matchRule`, and follows links and worktrees, reads the files that a command is fed, and applies
 * `matching` and `only-if`. A first match finds the paths that matter, so most calls do not touch the disk.
 */
export async function matchRuleOnDisk(
  rule: Pick<Rule, "params">,
  parsed: ParsedCall,
  world: World,
): Promise<Matches> {
  const real = new Map<string, string>();
  const texts = new Map<string, string | undefined>(parsed.line.written);
  let { roots } = withoutDisk(parsed);
  const fold = (path: string): string => foldPath(path, world.folding(world.projectRoot));
  for (;;) {
    const missing = new Set<string>();
    const realPath = (path: string): string => {
      if (!real.has(path)) missing.add(path);
      return real.get(path) ?? normalizePath(path);
    };
    const unread = new Set<string>();
    const read = (path: string): string | undefined => {
      if (!texts.has(path)) unread.add(path);
      return texts.get(path);
    };
    const { projectRoot } = world;
    const matches = matchRule(rule, parsed, { projectRoot, roots, realPath, fold, read });
    if (missing.size + unread.size === 0)
      return withOnlyIf(rule, await withPatterns(rule, matches, parsed, world), parsed, world);
    for (const path of unread) texts.set(path, await world.read(path));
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
