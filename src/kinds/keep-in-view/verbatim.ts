import type { Policy, Rule } from "../../model/policy.ts";

export interface RuleText extends Pick<Rule, "id" | "text"> {
  /** The rule as the file has it, where `text` was put together from sub-bullets or paragraphs. */
  written?: string;
}

const LIST_MARKER = /^\s*([-*+]|\d+[.)])\s/;
const WORD_CHARACTER = /[\p{Cased}\p{N}]/u;

/** Removes line breaks, quoting, emphasis and comments, none of which change the wording. */
const normalizeText = (text: string): string =>
  text
    .replace(/^[ \t]*>+|<br\s*\/?>/gim, " ")
    .replace(/<!--[^<]*?-->|`|\*\*|\\(?=\|)/g, "")
    .replace(/\s+/g, " ")
    .trim();

const formsOneWord = (left = "", right = ""): boolean =>
  WORD_CHARACTER.test(left) && WORD_CHARACTER.test(right);

/** Matches at word boundaries only: "A limit of 50" is not found in "A limit of 500". */
function containsWholeWords(words: string, rule: string): boolean {
  if (rule === "") return false;
  for (let at = words.indexOf(rule); at >= 0; at = words.indexOf(rule, at + 1)) {
    if (
      !formsOneWord(words[at - 1], rule[0]) &&
      !formsOneWord(rule.at(-1), words[at + rule.length])
    )
      return true;
  }
  return false;
}

/** The ids of the rules that appear in a text word for word. */
export function findVerbatimRules(text: string, rules: RuleText[]): string[] {
  const words = normalizeText(text);
  return rules
    .filter((rule) =>
      [rule.text, rule.written ?? ""].some((form) =>
        containsWholeWords(words, normalizeText(form)),
      ),
    )
    .map(({ id }) => id);
}

/** A list item from its first line on: the lines that are blank or indented, up to the next rule. */
function listItemText([first = "", ...rest]: string[]): string {
  const end = rest.findIndex((line) => /^\S/.test(line));
  return [first.replace(LIST_MARKER, ""), ...(end < 0 ? rest : rest.slice(0, end))]
    .join("\n")
    .trim();
}

/**
 * The wordings to search for, chosen so that every rule is found in an exact copy of the policy.
 */
export function ruleWordings(policy: Policy): RuleText[] {
  const found = new Set(findVerbatimRules(policy.text, policy.rules));
  const lines = policy.text.split(/\r*\n|\r/);
  return policy.rules.map(({ id, text, line }, index) => {
    if (found.has(id)) return { id, text };
    const next = policy.rules[index + 1]?.line ?? Number.POSITIVE_INFINITY;
    return { id, text, written: listItemText(lines.slice(line - 1, Math.max(line, next - 1))) };
  });
}
