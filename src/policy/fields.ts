import { KIND_IDS } from "../model/ids.ts";
import { InputError } from "../system/errors.ts";
import { isEverydayPhrase, normalizeKindName, RESERVED_KEYS, resembles } from "./keys.ts";
import type { Item, Line } from "./outline.ts";

/** A "label: value" bullet or a table cell: a key, a misspelt key, or prose such as "Why: …". */
export interface Field {
  label: string;
  /** The label in lower case. */
  key: string;
  value: string;
  /** The bullets under a label that has no value beside it. */
  listed: Line[];
  code: string[];
  line: number;
  inTable: boolean;
  /** What it adds to the rule's text if it is prose. */
  prose: string;
}

// kind: x, **kind:** x, **kind**: x and `kind`: x, but not https://x.
const LABELLED = /^([*_`]{0,3})([a-z][\w-]*?)(?:\1 ?[:：]|[:：]\1)(?!\/\/)\s*(.*)$/i;
const KEY_NAMES = RESERVED_KEYS.join("|");
const KIND_NAMES = KIND_IDS.map((id) => id.replaceAll("-", "[-_ ]")).join("|");
const KIND_ANYWHERE = new RegExp(`\\bkind\\W{1,6}(${KIND_NAMES})\\b`, "i");
const KIND_ALONE = new RegExp(`^\\W{0,3}(${KIND_IDS.join("|")})[*_\`]*$`, "i");
const KEY_LINE = new RegExp(
  `^[-*+]?[*_\`]*(${KEY_NAMES})[*_\`]* ?[:=][*_]*\\s*(\`.*\`|\\S+)$`,
  "i",
);
const ASSIGNMENT = new RegExp(`^(${KEY_NAMES}) ?=`, "i");

/** An item's own text on one line, without a task list's checkbox. */
export function itemText(item: Item): string {
  return item.lines
    .map(({ text }) => text)
    .join(" ")
    .replace(/^\[[ xX]\](\s+|$)/, "")
    .trim();
}

/** The label and value of an item that has that shape. */
export function parseField(item: Item): Field | undefined {
  const prose = itemText(item);
  // `command: git push` has the label inside the backticks.
  const [, , label, value = ""] =
    LABELLED.exec(prose) ??
    LABELLED.exec(prose.replace(/^`([\w-]+): +([^`]*)`$/, "$1: `$2`")) ??
    [];
  if (!label) return undefined;
  const listed = value ? [] : item.children.flatMap(listWithDescendants);
  const { code, line } = item;
  return { label, key: label.toLowerCase(), value, listed, code, line, inTable: false, prose };
}

function listWithDescendants(item: Item): Line[] {
  return [{ text: itemText(item), line: item.line }, ...item.children.flatMap(listWithDescendants)];
}

/** Whether a field reads as a setting rather than as a sentence. */
export function looksLikeKey({ label, key, value, inTable }: Field): boolean {
  return /^`.*`$/.test(value) || (!inTable && (label === key || /^\S+$/.test(value)));
}

/** Whether a value is a sentence, which no key but `see` and `instead` takes. */
export function isSentence({ label, key, value }: Field): boolean {
  return label !== key && /^[^`]\S*( \S+){2}/.test(value);
}

/** Throws for a line of prose that was meant as a key, which would leave its rule unenforced. */
export function refuseUnreadKey(
  { text, line }: Line,
  file: string,
  position: "first" | "wrapped" | "outside",
): void {
  const refuse = (key: string): never => {
    throw new InputError(
      `"${key}" is not read here. Give it a bullet of its own under the rule: "- ${key}: …".`,
      { file, line },
    );
  };
  if (text.includes("|") && text.split("|").some(namesKind)) {
    const message = 'This row is in no table. It needs a header and a "|---|---|" line above it.';
    throw new InputError(message, { file, line });
  }
  // A sentence may well mention `kind: canary` in backticks.
  const mentions = text.replace(/(?<=\w )`kind: [\w-]+`/g, "");
  if (KIND_ANYWHERE.test(mentions)) refuse("kind");
  if (position === "first") {
    if (KIND_ALONE.test(text) && !/^canary$/i.test(text)) refuse("kind");
    const [, key] = ASSIGNMENT.exec(text) ?? [];
    if (key) refuse(key.toLowerCase());
    const [, label = "", value = ""] = /^(\w+)\W+([\w-]+)\W*$/.exec(text) ?? [];
    if (resembles(label.toLowerCase(), "kind") && namesKind(value)) refuse("kind");
    return;
  }
  const [, key = ""] = KEY_LINE.exec(text) ?? [];
  // "Run: `npm test`" between two lists is an ordinary thing to write.
  const isMeantAsKey = position === "wrapped" || RESERVED_KEYS.includes(key) || /^kind$/i.test(key);
  if (key && isMeantAsKey && !/^see$/i.test(key)) refuse(key.toLowerCase());
}

/** Whether `text` is a kind's name, or a misspelling of one. */
export function namesKind(text: string): boolean {
  if (text.length > 40 || isEverydayPhrase(text)) return false;
  // Ordinary words resemble "canary", so only hyphenated names match when misspelt.
  const name = normalizeKindName(text);
  return KIND_IDS.some((id) => id === name || (id.includes("-") && resembles(name, id)));
}
