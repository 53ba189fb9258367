import { itemText } from "../fields.ts";
import { type Block, type Item, type Prose, parseOutline, type TableBlock } from "../outline.ts";
import { splitSentences, withoutMarkup } from "./sentences.ts";

/** A list item, a paragraph, a table's row or a heading's code: text that may state rules. */
export interface Passage {
  line: number;
  isItem: boolean;
  /** As its author typed it. */
  text: string;
  /** The item that it stands under, or the sentence that introduces its list. */
  leadIn: string;
  heading: string;
  /** The headings that it stands under, but for the title. */
  sections: string[];
  /** Whether it stands under another item. */
  isNested?: true;
  /** The fenced blocks in it or right below it. */
  code: string[];
}

type Context = Pick<Passage, "leadIn" | "heading" | "sections" | "isNested">;

const isLeadIn = (text: string): boolean =>
  /:$|^\W*(always|never|do not|don['’]t)\W*$/i.test(withoutMarkup(text));

const proseText = ({ lines }: Prose): string => lines.map(({ text }) => text).join(" ");

const CONTENTS_ENTRY = /^[*_]*\[[^\]]*\]\([^)]*\)[*_]*($|:| [-–—])/;

function itemPassages(item: Item, context: Context): Passage[] {
  const exceptions = item.children
    .map(itemText)
    .filter((each) => /^\W*(exceptions?|except|unless)\b/i.test(each));
  const text = CONTENTS_ENTRY.test(itemText(item)) ? "" : [itemText(item), ...exceptions].join(" ");
  const leadsList = isLeadIn(text) && item.children.length > 0 && splitSentences(text).length === 1;
  const own = leadsList
    ? []
    : [{ ...context, line: item.line, isItem: true, text, code: item.code }];
  const leadIn = leadsList ? `${context.leadIn} ${text}`.trim() : text.replace(/:([*_]*)$/, "$1");
  return [
    ...own,
    ...item.children.flatMap((child) =>
      itemPassages(child, { ...context, leadIn, isNested: true }),
    ),
  ];
}

function rowPassages({ rows: [, ...rows] }: TableBlock, context: Context): Passage[] {
  return rows.map(({ cells, line }) => {
    const text = cells.filter(Boolean).join(" — ");
    return { ...context, line, isItem: true, text, code: [] };
  });
}

/** A comment in a block of commands, above them or after one: "# Required before committing". */
function commentPassages(code: string[], line: number, context: Context): Passage[] {
  const parts = code.flatMap((block) => [
    ...block.matchAll(/^# (?<text>.*)\n(?<commands>(?:[^#\n].*\n?)+)/gm),
    ...block.matchAll(/^(?<commands>[^#\n]*[^#\s]) +# (?<text>.*)/gm),
  ]);
  return parts
    .map(({ groups: { text = "", commands = "" } = {} }) => ({ text, code: [commands] }))
    .filter(({ text }) => /\b(required|always|must|run)\b.* (before|after) /i.test(text))
    .map((part) => ({ ...context, ...part, line, isItem: false }));
}

/** A paragraph's last sentence, if it introduces the list or table below. */
function findLeadIn(text: string, next: Block | undefined): string {
  if (next?.type !== "item" && next?.type !== "table") return "";
  const last = splitSentences(text).at(-1) ?? "";
  return isLeadIn(last) || /^\*\*[^*.]+\*\*$/.test(last) ? last : "";
}

export function listPassages(markdown: string): Passage[] {
  const context: Context = { leadIn: "", heading: "", sections: [] };
  const blocks = parseOutline(markdown);
  return blocks.flatMap((block, index): Passage[] => {
    if (block.type === "markup-error") return [];
    if (block.type === "item") return itemPassages(block, context);
    if (block.type === "table") return rowPassages(block, context);
    const whole = proseText(block);
    if (block.depth) {
      context.heading = whole;
      context.sections =
        block.depth === 1 ? [] : [...context.sections.slice(0, block.depth - 2), whole];
    }
    const leadIn = block.type === "heading" ? "" : findLeadIn(whole, blocks[index + 1]);
    const text =
      block.type === "heading" ? "" : whole.slice(0, whole.length - leadIn.length).trim();
    context.leadIn = leadIn;
    const line = block.lines[0]?.line ?? 1;
    const own = { ...context, leadIn: "" };
    return [
      { ...own, line, isItem: false, text, code: block.code },
      ...commentPassages(block.code, line, own),
    ];
  });
}
