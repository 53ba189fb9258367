import { givesOrder, lentWords, listClauses } from "./clauses.ts";
import { listPassages, type Passage } from "./passages.ts";
import { splitSentences } from "./sentences.ts";

const RULES_HEADING = /\b(rules|constraints|guardrails|non-negotiables?)\W*$/i;
/** A name with its description, or a label. */
const NO_RULE = /^[*_]*`[^`]*`[*_]*($|:| [-–—(])|^\S*$|^\*\*[^*]*\*\*:?$/;
const QUALIFIES =
  /^\W*(it|they|this|that|but|unless|except|instead|if|when)\b|\b(instead|exception)\b/i;

const hasOrder = (text: string): boolean =>
  listClauses({
    text,
    leadIn: "",
    heading: "",
    sections: [],
    line: 0,
    isItem: false,
    code: [],
  }).some((clause) => givesOrder(clause.text)) || /^\W*(important|critical|only)\b/i.test(text);

/** The sentences of a paragraph that give an order, each with the sentences that qualify it. */
function paragraphRules(text: string): string[] {
  const groups: string[][] = [];
  let current: string[] | undefined;
  for (const sentence of splitSentences(text)) {
    if (current && QUALIFIES.test(sentence)) current.push(sentence);
    else {
      current = hasOrder(sentence) ? [sentence] : undefined;
      if (current) groups.push(current);
    }
  }
  return groups.map((group) => group.join(" "));
}

/** An item's words after those of its lead-in, without which "Run `x`" under "Never:" says the opposite. */
export function itemWords(passage: Passage): string {
  const lent = hasOrder(passage.text) ? "" : lentWords(passage);
  return `${lent} ${passage.text}`.trim();
}

function withCode(text: string, [code]: string[]): string {
  return /:[*_]*$/.test(text) && code && !/[\n`]/.test(code) ? `${text} \`${code}\`` : text;
}

/** The rules of a passage, in its author's words. */
export function proseRules(passage: Passage): string[] {
  if (!passage.isItem) return paragraphRules(withCode(passage.text, passage.code));
  const text = itemWords(passage);
  const isUnderRules = RULES_HEADING.test(passage.heading) && !NO_RULE.test(text);
  return text && (isUnderRules || hasOrder(text)) ? [withCode(text, passage.code)] : [];
}

export function findHardRules(markdown: string): string[] {
  return [...new Set(listPassages(markdown).flatMap(proseRules))];
}
