import type { Passage } from "./passages.ts";
import { cutAt, splitSentences, withCodeMasked, withoutMarkup } from "./sentences.ts";

/** A part of a sentence that may state one rule. Its texts are without markup. */
export interface Clause {
  /** Its own words, after the "Never" or the like that its list or heading lends it. */
  text: string;
  /** The text of its passage in front of it. */
  before: string;
  /** The clauses after it, up to the next that gives an order: a reason, a remedy or an exception. */
  after: string;
  /** The lead-in of its list, or else its heading. */
  context: string;
  /** Its heading, unless it stands under another item. */
  heading: string;
  sections: string[];
  /** The fenced block that its sentence introduces. */
  code: string[];
}

const ORDER = "never|always|do not|don't|you must|must not|avoid|only use";
const BREAK = new RegExp(
  `;| [-–—]+ |[–—]|:(?= )|(?:,(?: and| but)?| and| but)(?= (?:${ORDER})\\b)`,
  "gi",
);
const CONDITION = /^(if|when|whenever|while|for|in|on|during|unless|before|after|once)\b/i;
const SHOUT = /^(very )?(important|critical|warning|note|required|mandatory|rule)\b:? ?/i;

const STARTS_WITH_ORDER = new RegExp(
  `^(you )?(${ORDER}|must|no(?!.*\\b(needed|required)$)|forbidden|prohibited)\\b`,
  "i",
);
const DUTY =
  /\b(must|mustn't|shall|(?<!\b(that|but) )should (never|not|always)|(is|are) (forbidden|prohibited|not allowed)|under no circumstances|you (never|always))\b|^use\b.{1,60}([,(] ?(not|never)|\b(instead of|rather than))\b/i;
const SHOUTED_ORDER = /\b(NEVER|ALWAYS|DO NOT|FORBIDDEN|REQUIRED)\b/;
const ORDER_AFTER_COMMA = new RegExp(`, (${ORDER})\\b`, "i");

/** Whether words give an order. "The cache never expires" describes, and gives none. */
export function givesOrder(text: string): boolean {
  const words = withCodeMasked(text);
  return [STARTS_WITH_ORDER, DUTY, SHOUTED_ORDER, ORDER_AFTER_COMMA].some((each) =>
    each.test(words),
  );
}

/** The words that a heading or lead-in such as "Never" or "Do not:" puts in front of each item. */
export function lentWords({ leadIn, heading, isItem }: Passage): string {
  const above = withoutMarkup(leadIn || (isItem ? heading : "")).replace(SHOUT, "");
  if (
    /^(don'?ts|(things |what )?(never|not) to do|things to avoid|never do( this)?)\W*$/i.test(above)
  ) {
    return "Never:";
  }
  if (/^ask (first|before)\W*$/i.test(above)) return "Ask before:";
  const isBare = /^(you )?(always|never|do not|don't|must( not| never)?|avoid)\W*$/i.test(above);
  const isOpen = leadIn !== "" && givesOrder(above) && above.endsWith(":");
  return isBare || isOpen ? `${above.replace(/\W*$/, "")}:` : "";
}

function splitClauses(sentence: string): string[] {
  const clauses: string[] = [];
  for (const piece of cutAt(sentence, BREAK)) {
    const last = clauses.at(-1) ?? "";
    // "If x, never y" is one clause, and so are "Never run: `x`" and "Use x, never y".
    const continues =
      (/^(,| and| but)/.test(piece) && CONDITION.test(trimClause(last))) ||
      (piece.startsWith(":") && /^: `/.test(piece)) ||
      (piece.startsWith(":") &&
        /^(never|always|do not|don't|forbidden|prohibited|ask (before|first))$/i.test(
          trimClause(last),
        )) ||
      (piece.startsWith(",") &&
        /^(\w+ )?use \S+$/i.test(trimClause(last)) &&
        /^, never \S+( or \S+)?$/i.test(piece));
    if (continues && last) clauses[clauses.length - 1] = last + piece;
    else clauses.push(piece);
  }
  return clauses;
}

/** "Forbidden: a, b" is a rule for each. */
function splitForbiddenList(sentence: string): string[] {
  const [, label, list = ""] = /^ (forbidden|prohibited): (`.*)$/i.exec(sentence) ?? [];
  return label
    ? cutAt(list, /, (?=`)/g).map((item) => ` ${label}: ${item.replace(/^, /, "")}`)
    : [sentence];
}

function trimClause(piece: string): string {
  return piece
    .replace(/^(?:[\s;:,–—-]|\b(?:and|but)\b)+/i, "")
    .replace(SHOUT, "")
    .replace(/^((most importantly|also|finally|please|you),? )+/i, "")
    .replace(/[\s.!:]+$/, "");
}

/** How many clauses on each side can bear on one. */
const NEIGHBOURS = 12;

export function listClauses(passage: Passage): Clause[] {
  const lent = lentWords(passage);
  const whole = withoutMarkup(passage.text);
  const own = lent && !givesOrder(whole) ? `${lent} ${whole}` : whole;
  const pieces = splitSentences(own)
    .flatMap((sentence) => splitForbiddenList(` ${sentence}`))
    .flatMap(splitClauses);
  const texts = pieces.length > 0 ? pieces.map(trimClause) : [""];
  const context = withoutMarkup(passage.leadIn || passage.heading);
  return texts.map((text, index) => {
    const next = texts.slice(index + 1, index + 1 + NEIGHBOURS).findIndex(givesOrder);
    const rest = pieces.slice(index + 1, index + 1 + (next < 0 ? NEIGHBOURS : next));
    return {
      text,
      before: pieces
        .slice(Math.max(0, index - NEIGHBOURS), index)
        .join("")
        .trim(),
      after: rest.join("").trim(),
      context,
      sections: passage.sections.map(withoutMarkup),
      heading: passage.isNested ? "" : withoutMarkup(passage.heading),
      code: index === texts.length - 1 ? passage.code : [],
    };
  });
}
