import type { BehaviourFor, Code } from "../codes.ts";
import type { CheckedCli } from "../diagnosis.ts";
import { type Finding, finding } from "../finding.ts";
import type { HookEntry } from "../hook-entries.ts";
import { ifObserved, versionText } from "../observed.ts";
import { TOOL_EVENTS, TOOLS, toolMiscasedAs } from "./names.ts";

/** A matcher of these characters alone is a list of names. Any other is a regular expression. */
const NAME_LIST = /^[\w|, -]+$/;

function patternOf(text: string): RegExp | undefined {
  try {
    return new RegExp(text);
  } catch {
    return undefined;
  }
}

function isPermissionRule(part: string): boolean {
  const tool = /^(\w+)\(.*\)$/s.exec(part)?.[1];
  // `Bash(.*)` looks like one, yet as a pattern it does match.
  return (
    tool !== undefined && TOOLS.includes(tool) && !TOOLS.some((name) => patternOf(part)?.test(name))
  );
}

/** The parts of a tool hook's matcher that match no tool. It is an error when nothing else is left. */
export function matcherFindings(
  subject: CheckedCli,
  { event, matcher, matcherAt }: HookEntry,
): Finding[] {
  if (!TOOL_EVENTS.includes(event) || matcher === "" || matcher === "*") return [];
  const isList = NAME_LIST.test(matcher);
  const parts = matcher.split(isList ? /[|,]/ : /\|(?![^(]*\))/).map((part) => part.trim());
  const miss = <C extends Code>(
    code: C,
    behaviour: BehaviourFor<C>,
    message: string,
    fix: string,
  ): Finding[] => ifObserved(subject, finding(code, "error", matcherAt, message, fix), behaviour);

  function judge(part: string): Finding[] {
    const tool = toolMiscasedAs(part);
    if (tool) {
      return miss(
        "matcher-wrong-case",
        "wrong-case-matcher-misses",
        `"${part}" matches no tool: case counts.`,
        `Write "${tool}".`,
      );
    }
    if (isPermissionRule(part)) {
      const message = `"${part}" matches no tool: a matcher is compared with the tool's name alone.`;
      const fix = `Match "${part.split("(")[0]}", and look at the call in the hook.`;
      return miss("matcher-permission-syntax", "permission-matcher-misses", message, fix);
    }
    const server = isList ? /^mcp__((?:(?!__).)+)(__)?$/.exec(part)?.[1] : undefined;
    if (!server) return [];
    const behaviour = matcher.includes("-")
      ? "hyphen-matcher-is-exact"
      : "mcp-server-matcher-misses";
    const message = `"${part}" names a server, and on ${versionText(subject)} matches none of its tools.`;
    return miss("matcher-mcp-server", behaviour, message, `Write "mcp__${server}__.*".`);
  }

  const judged = parts.map(judge);
  if (!patternOf(matcher) && !parts.some(isPermissionRule)) {
    const message = `"${matcher}" is not a regular expression, so the hook never fires.`;
    return miss(
      "matcher-bad-pattern",
      "bad-pattern-matcher-misses",
      message,
      'Match tool names, with ".*" for any text.',
    );
  }
  const partlyLives = patternOf(matcher) && judged.some((each) => each.length === 0);
  const found = judged
    .flat()
    .map((each): Finding => (partlyLives ? { ...each, severity: "warning" } : each));
  if (!isList || parts.length < 2 || !/[, ]/.test(matcher)) return found;

  const [separator, behaviour] = matcher.includes(",")
    ? (["comma", "comma-matcher-misses"] as const)
    : (["space", "spaced-matcher-misses"] as const);
  const message = `On ${versionText(subject)} a name beside a ${separator} in "${matcher}" matches no tool.`;
  return [
    ...found,
    ...miss("matcher-separator", behaviour, message, `Write "${parts.join("|")}".`),
  ];
}
