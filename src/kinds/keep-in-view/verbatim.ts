import type { Rule } from "../../policy/policy.ts";

export type RuleText = Pick<Rule, "id" | "text">;

const WORD_CHARACTER = /[\p{L}\p{N}]/u;

/** Line breaks, quoting and emphasis change no word. */
const wordsOf = (text: string): string =>
  text
    .replace(/^[ \t]*>+|<br\s*\/?>/gim, " ")
    .replace(/`|\*\*|\\(?=\|)/g, "")
    .replace(/\s+/g, " ")
    .trim();

const joins = (left = "", right = ""): boolean =>
  WORD_CHARACTER.test(left) && WORD_CHARACTER.test(right);

/** "A limit of 50" is not in "A limit of 500". */
function standsIn(words: string, rule: string): boolean {
  if (rule === "") return false;
  for (let at = words.indexOf(rule); at >= 0; at = words.indexOf(rule, at + 1)) {
    if (!joins(words[at - 1], rule[0]) && !joins(rule.at(-1), words[at + rule.length])) return true;
  }
  return false;
}

/** The ids of the rules that stand in a text word for word. */
export function verbatimIn(text: string, rules: RuleText[]): string[] {
  const words = wordsOf(text);
  return rules.filter((rule) => standsIn(words, wordsOf(rule.text))).map(({ id }) => id);
}
