import type { Rule } from "../model/policy.ts";
import type { ParsedCall } from "./gate/parsed-call.ts";
import { groupByKeys, type RuleIndex } from "./gate/rule-index.ts";
import type { World } from "./gate/world.ts";
import { ruleRole } from "./kinds.ts";

interface Indexed {
  rules: Rule[];
  positions: Map<Rule, number>;
  indexes: RuleIndex[];
}

function indexKind(rules: Rule[]): RuleIndex {
  const role = rules[0] && ruleRole(rules[0]);
  const index = role?.acts === "before-call" ? role.index?.(rules) : undefined;
  // Each rule's own decision then meets the error, and says what it means for that rule.
  return async (parsed, world) => (await index?.(parsed, world).catch(() => undefined)) ?? rules;
}

/** By the first of the rules. A resident judge and the mod judge call after call by the same ones. */
const lastIndexed = new WeakMap<Rule, Indexed>();

function indexRules(rules: Rule[], first: Rule): Indexed {
  const last = lastIndexed.get(first);
  if (last?.rules.length === rules.length && last.rules.every((rule, at) => rule === rules[at]))
    return last;
  const indexed = {
    rules: [...rules],
    positions: new Map(rules.map((rule, at) => [rule, at])),
    indexes: [...groupByKeys(rules, ({ kind }) => [kind]).values()].map(indexKind),
  };
  lastIndexed.set(first, indexed);
  return indexed;
}

/** The rules that could concern a call, in their order. */
export async function selectRules(
  rules: Rule[],
  parsed: ParsedCall,
  world: World,
): Promise<Rule[]> {
  const [first] = rules;
  // Of a line that may run unseen commands, every rule says that it cannot tell.
  if (!first || parsed.line.doubts.size > 0) return rules;
  const { indexes, positions } = indexRules(rules, first);
  const found = await Promise.all(indexes.map((index) => index(parsed, world)));
  const position = (rule: Rule): number => positions.get(rule) ?? 0;
  return [...new Set(found.flat())].sort((a, b) => position(a) - position(b));
}
