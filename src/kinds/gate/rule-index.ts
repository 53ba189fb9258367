import type { Rule } from "../../model/policy.ts";
import type { ParsedCall } from "./parsed-call.ts";
import type { World } from "./world.ts";

/** Finds the rules that could concern a call. It may give too many, and never too few. */
export type RuleIndex = (parsed: ParsedCall, world: World) => Promise<Rule[]>;

/** Makes the index of some rules of one kind. */
export type Indexer = (rules: Rule[]) => RuleIndex;

/** The rules under each of their keys. */
export function groupByKeys(rules: Rule[], keysOf: (rule: Rule) => string[]): Map<string, Rule[]> {
  const groups = new Map<string, Rule[]>();
  for (const rule of rules) {
    for (const key of keysOf(rule)) {
      if (!groups.has(key)) groups.set(key, []);
      groups.get(key)?.push(rule);
    }
  }
  return groups;
}

/** For a kind whose rules can concern a call in either of two ways. */
export function eitherIndex(...indexers: Indexer[]): Indexer {
  return (rules) => {
    const indexes = indexers.map((indexer) => indexer(rules));
    return async (parsed, world) =>
      (await Promise.all(indexes.map((index) => index(parsed, world)))).flat();
  };
}
