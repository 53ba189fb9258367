import { itemText } from "../fields.ts";
import { type Item, parseOutline } from "../outline.ts";

const HARD_RULE =
  /\b(never|always|must|mustn['’]t|do not|don['’]t|shall|forbidden|prohibited|not allowed|under no circumstances)\b|^\W*(no|only|important|critical)\b|\buse\b.{1,40}\b(not|instead of|rather than)\b/i;
/** A heading such as "Never", which starts the sentence of each item below it. */
const LEAD_IN_HEADING =
  /^\W*(always|never|do not|don['’]?ts?|must( not)?|avoid|forbidden|prohibited)( do)?\W*$|\b(never|not) (to )?do\W*$/i;
const RULES_HEADING = /\b(rules|constraints|guardrails|non-negotiables?)\W*$/i;

/** The hard rules of an instruction file, in its author's words. */
export function findHardRules(markdown: string): string[] {
  const found: string[] = [];
  let isUnderRules = false;
  let leadIn = "";

  function visit(item: Item, above: string, isRule: boolean): void {
    const words = itemText(item);
    // "Run `x`" under "Never:" would say the opposite on its own.
    const text = above ? `${above} ${words}` : words;
    if (isLeadIn(words) && item.children.length) {
      for (const child of item.children) visit(child, isHard(text) ? text : above, isRule);
      return;
    }
    if (words && (above || isRule || isHard(text))) found.push(withCode(text, item.code));
    for (const child of item.children) visit(child, "", false);
  }

  const blocks = parseOutline(markdown);
  for (const [index, block] of blocks.entries()) {
    if (block.type === "item") visit(block, leadIn, isUnderRules);
    if (block.type !== "heading" && block.type !== "prose") continue;
    const text = block.lines.map((line) => line.text).join(" ");
    if (block.type === "heading") {
      isUnderRules = RULES_HEADING.test(text);
      leadIn = LEAD_IN_HEADING.test(text) ? `${text.replace(/:$/, "")}:` : "";
      continue;
    }
    const sentences = splitSentences(text);
    const last = sentences.at(-1) ?? "";
    const leadsList = blocks[index + 1]?.type === "item" && isLeadIn(last) && isHard(last);
    if (leadsList) leadIn = sentences.pop() ?? "";
    else if (blocks[index - 1]?.type !== "heading") leadIn = "";
    found.push(...findHardPassages(sentences));
  }
  return [...new Set(found)];
}

/** Splits at full stops outside backticks. */
export function splitSentences(text: string): string[] {
  const masked = text.replace(/`[^`]*`/g, (code) => "`".repeat(code.length));
  const breaks = masked.matchAll(/(?<=[.!?][*_]*)(?<!\b(?:e\.g|i\.e|etc|vs)\.) +(?=[A-Z*_`])/g);
  const starts = [0, ...[...breaks].map(({ index }) => index)];
  return starts.map((start, index) => text.slice(start, starts[index + 1]).trim());
}

/** The sentences of a paragraph that state a hard rule, each with the sentences that qualify it. */
function findHardPassages(sentences: string[]): string[] {
  const passages: string[][] = [];
  let current: string[] | undefined;
  for (const sentence of sentences) {
    const qualifies =
      /^\W*(it|they|this|that|but|unless|except|instead|if|when)\b|\b(instead|exception)\b/i;
    if (current && qualifies.test(sentence)) {
      current.push(sentence);
    } else {
      current = isHard(sentence) ? [sentence] : undefined;
      if (current) passages.push(current);
    }
  }
  return passages.map((passage) => passage.join(" "));
}

function isHard(text: string): boolean {
  return HARD_RULE.test(text.replace(/`[^`]*`/g, "code"));
}

function isLeadIn(text: string): boolean {
  return /:[*_]*$|^\W*(always|never|do not|don['’]t)\W*$/i.test(text);
}

function withCode(text: string, code: string[]): string {
  const [only] = code;
  return isLeadIn(text) && only && !/[\n`]/.test(only) ? `${text} \`${only}\`` : text;
}
