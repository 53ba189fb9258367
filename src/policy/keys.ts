import { distance } from "fastest-levenshtein";
import { ALL_KINDS, allParameters } from "../kinds/kinds.ts";

/** The keys that any rule may carry. */
export const COMMON_KEYS = ["kind", "id", "barrier", "mode", "recipe", "see"];

/** Every key of every kind. */
export const RULE_KEYS = [
  ...new Set([...COMMON_KEYS, ...ALL_KINDS.flatMap((kind) => Object.keys(allParameters(kind)))]),
];

/** Keys that people also write before a remark, as in "When: on Fridays". */
const EVERYDAY_WORDS =
  "when with allow allows blocks forbid containing matching read timeout".split(" ");

export const isEverydayWord = (key: string): boolean => EVERYDAY_WORDS.includes(key);

/** The keys that are taken for a mistake wherever they would do nothing. */
export const RESERVED_KEYS = RULE_KEYS.filter((key) => !isEverydayWord(key));

/** Whether text is an everyday phrase that only a hyphen would make the name of a kind. */
export const isEverydayPhrase = (text: string): boolean =>
  /^\W*(never commits?|commit messages?|changed? together|read first)\W*$/i.test(text);

/** Whether `word` looks like a typo of `name`: a letter or two off, or two letters swapped. */
export function resembles(word: string, name: string): boolean {
  if (name.length < 3) return false;
  const edits = distance(word, name);
  const sameLetters = [...word].sort().join() === [...name].sort().join();
  return edits <= 1 || (edits === 2 && (name.length > 5 || sameLetters));
}

/** Turns `Forbid command` or `forbid_command` into `forbid-command`. */
export function normalizeKindName(text: string): string {
  return text
    .toLowerCase()
    .replace(/^[\s*_`"']+|[\s*_`"'.]+$/g, "")
    .replace(/[\s_\u2010-\u2014]+/g, "-");
}
