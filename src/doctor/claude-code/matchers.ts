import { TOOLS, toolMiscasedAs } from "../../model/tool-names.ts";
import type { BehaviourFor, Code } from "../codes.ts";
import type { CheckedCli } from "../diagnosis.ts";
import { type Finding, finding } from "../finding.ts";
import type { HookEntry } from "../hook-entries.ts";
import { ifObserved, versionText } from "../observed.ts";
import { TOOL_EVENTS } from "./names.ts";

/** A matcher of these characters alone is a list of names. Any other is a regular expression. */
const NAME_LIST = /^[\w|, -]+$/;

function tryParseRegExp(text: string): RegExp | undefined {
  try {
    return new RegExp(text);
  } catch {
    return undefined;
  }
}

function isPermissionRule(part: string): boolean {
  const tool = /^(\w+)\(.*\)$/s.exec(part)?.[1];
  // `Bash(.*)` looks like a permission rule, but as a regular expression it does match.
  return (
    tool !== undefined &&
    TOOLS.includes(tool) &&
    !TOOLS.some((name) => tryParseRegExp(part)?.test(name))
  );
}

/**
 * Reports the parts of a matcher that match no tool: an error if no part matches, else a warning.
 */
export function matcherFindings(
  cli: CheckedCli,
  { event, matcher, matcherAt }: HookEntry,
): Finding[] {
  if (!TOOL_EVENTS.includes(event) || matcher === "" || matcher === "*") return [];
  const isList = NAME_LIST.test(matcher);
  const parts = matcher.split(isList ? /[|,]/ : /\|(?![^(]*\))/).map((part) => part.trim());
  const errorIfObserved = <C extends Code>(
    code: C,
    behaviour: BehaviourFor<C>,
    message: string,
    fix: string,
  ): Finding[] => ifObserved(cli, finding(code, "error", matcherAt, message, fix), behaviour);

  function partFindings(part: string): Finding[] {
    const tool = toolMiscasedAs(part);
    if (tool) {
      return errorIfObserved(
        "matcher-wrong-case",
        "wrong-case-matcher-misses",
        `"${part}" matches no tool: case counts.`,
        `Write "${tool}".`,
      );
    }
    if (isPermissionRule(part)) {
      const message = `"${part}" matches no tool: a matcher is compared with the tool's name alone.`;
      const fix = `Match "${part.split("(")[0]}", and look at the call in the hook.`;
      return errorIfObserved(
        "matcher-permission-syntax",
        "permission-matcher-misses",
        message,
        fix,
      );
    }
    const server = isList ? /^mcp__((?:(?!__).)+)(__)?$/.exec(part)?.[1] : undefined;
    if (!server) return [];
    const behaviour = matcher.includes("-")
      ? "hyphen-matcher-is-exact"
      : "mcp-server-matcher-misses";
    const message = `"${part}" names a server, and on ${versionText(cli)} matches none of its tools.`;
    return errorIfObserved("matcher-mcp-server", behaviour, message, `Write "mcp__${server}__.*".`);
  }

  const findingsByPart = parts.map(partFindings);
  if (!tryParseRegExp(matcher) && !parts.some(isPermissionRule)) {
    const message = `"${matcher}" is not a regular expression, so the hook never fires.`;
    return errorIfObserved(
      "matcher-bad-pattern",
      "bad-pattern-matcher-misses",
      message,
      'Match tool names, with ".*" for any text.',
    );
  }
  const somePartMatches =
    tryParseRegExp(matcher) && findingsByPart.some((each) => each.length === 0);
  const found = findingsByPart
    .flat()
    .map((each): Finding => (somePartMatches ? { ...each, severity: "warning" } : each));
  if (!isList || parts.length < 2 || !/[, ]/.test(matcher)) return found;

  const [separator, behaviour] = matcher.includes(",")
    ? (["comma", "comma-matcher-misses"] as const)
    : (["space", "spaced-matcher-misses"] as const);
  const message = `On ${versionText(cli)} a name beside a ${separator} in "${matcher}" matches no tool.`;
  return [
    ...found,
    ...errorIfObserved("matcher-separator", behaviour, message, `Write "${parts.join("|")}".`),
  ];
}
