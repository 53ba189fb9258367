import { diffArrays } from "diff";

const MAX_LINES = 10;
const DIFF_MILLISECONDS = 2000;

/** The pattern by which a change of a text breaks a rule, if it does. */
type FindPattern = (before: string, after: string) => string | undefined;

interface DiffLine {
  text: string;
  change?: "added" | "removed";
  /** Its line in the new text. For a removed line, the line that took its place. */
  line: number;
  /** Lines with one key are changed together, so a moved or indented line is never seen half done. */
  key: string;
}

const splitLines = (text: string): string[] => (text ? text.split(/(?<=\n)/) : []);

function diffTexts(before: string, after: string): DiffLine[] {
  const [old, current] = [splitLines(before), splitLines(after)];
  const parts = diffArrays(old, current, { timeout: DIFF_MILLISECONDS }) ?? [
    { value: old, added: false, removed: true },
    { value: current, added: true, removed: false },
  ];
  let next = 1;
  return parts.flatMap(({ value, added, removed }, index) => {
    const [first, following] = [next, parts[index + 1]];
    const room = removed ? (following?.added ? following.value.length : 1) : value.length;
    if (!removed) next += value.length;
    return value.map(
      (text, offset): DiffLine => ({
        text,
        change: added ? "added" : removed ? "removed" : undefined,
        line: Math.max(1, Math.min(first + Math.min(offset, room - 1), current.length)),
        key: text.replace(/[\s,]/g, ""),
      }),
    );
  });
}

/** The old text, with only the changes that have these keys. */
function applyChanges(lines: DiffLine[], keys: string[]): string {
  const applied = new Set(keys);
  return lines
    .filter(({ change, key }) => !change || applied.has(key) === (change === "added"))
    .map(({ text }) => text)
    .join("");
}

/**
 * The lines at which a change breaks a rule. A kind says only whether a change does, so this applies
 * more and more of the change, by bisection, to find the line that makes the difference.
 */
export function findBrokenLines(
  before: string,
  after: string,
  findPattern: FindPattern,
): { line: number; pattern: string }[] {
  let pattern = findPattern(before, after);
  if (!pattern) return [];
  const lines = diffTexts(before, after);
  const keys = [...new Set(lines.filter(({ change }) => change).map(({ key }) => key))];
  const blamed: string[] = [];
  const found: { line: number; pattern: string }[] = [];
  let start = before;
  while (pattern && found.length < MAX_LINES) {
    let [passes, breaks] = [0, keys.length];
    while (breaks - passes > 1) {
      const middle = (passes + breaks) >> 1;
      const partial = applyChanges(lines, [...blamed, ...keys.slice(0, middle)]);
      if (findPattern(start, partial) === pattern) breaks = middle;
      else passes = middle;
    }
    const [key = ""] = keys.splice(breaks - 1, 1);
    const changed = lines.filter((each) => each.change && each.key === key);
    const culprit = changed.findLast(({ change }) => change === "added") ?? changed[0];
    found.push({ line: culprit?.line ?? 1, pattern });
    blamed.push(key);
    start = applyChanges(lines, blamed);
    pattern = findPattern(start, after);
  }
  return found.sort((a, b) => a.line - b.line);
}

/** The first line of the new text at which it differs from the old. */
export function findFirstChangedLine(before: string, after: string): number {
  const [old, current] = [splitLines(before), splitLines(after)];
  const index = current.findIndex((line, at) => line !== old[at]);
  return index >= 0 ? index + 1 : before === after ? 1 : Math.max(1, current.length);
}
