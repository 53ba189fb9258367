import type { Entry } from "./entries.ts";

export const MASK = "[masked by ABP]";

/** How much of the text before a value can decide whether it is masked. */
const CONTEXT_LENGTH = 200;

/** A value that ordinary text may hold too: a word, a small number or very few characters. */
const WORD_LIKE = /^([A-Za-z][a-z]{0,11}|[A-Z]{1,8}|\d{1,7}|.{1,5})$/;
/** Usual passwords for development, which are also usual names of folders, users and variables. */
const COMMON_WORD =
  /^(admin|api|app|data|db|default|demo|dev|development|docker|example|guest|key|local|main|minio|mongo|mysql|pass|password|postgres|public|redis|root|secret|string|test|testing|token|user|web|\d{1,3}|.{1,2})$/i;
const AFTER_SECRET_NAME =
  /((pass(word|wd|phrase)?|pwd|secret|token)\\?["']?\s*(=>?|:|\sis)\s*|--password\s+)\\?["']?$/i;
const ASSIGNING = /^\\?["'\]]{0,2}(\s*(=>?|:|,)\s*|\s+)\\?["']?$/;

/** Whether a value that looks like a word stands where a secret would. */
function standsAsSecret({ key, value }: Entry, before: string, after: string): boolean {
  if (before.endsWith(":") && after.startsWith("@")) return true;
  const keyAt = before.lastIndexOf(key);
  const between = before.slice(keyAt + key.length);
  // After a name such as `password`, a mere space is more likely to be part of a sentence.
  const isProse = /^[a-z]+$/.test(key) && !/[=:]/.test(between);
  if (keyAt >= 0 && ASSIGNING.test(between) && !isProse) return true;
  if (COMMON_WORD.test(value)) return false;
  return AFTER_SECRET_NAME.test(before) || (before === "" && /^[\r\n]?$/.test(after));
}

/** The value as it stands, in a JSON string and in a URL. */
function spellings(value: string): string[] {
  const valid = Buffer.from(value).toString();
  return [...new Set([value, JSON.stringify(value).slice(1, -1), encodeURIComponent(valid)])];
}

type Span = [start: number, end: number];

function findSpans(text: string, entry: Entry): Span[] {
  const { value } = entry;
  const isWordLike = WORD_LIKE.test(value);
  const spans: Span[] = [];
  for (let start = text.indexOf(value); start >= 0; start = text.indexOf(value, start + 1)) {
    const end = start + value.length;
    const line =
      text
        .slice(Math.max(0, start - CONTEXT_LENGTH), start)
        .split("\n")
        .at(-1) ?? "";
    // biome-ignore lint/suspicious/noControlCharactersInRegex: A colour code starts with an escape.
    const before = line.replace(/\x1b\[[\d;]*m/g, "");
    const after = text.charAt(end);
    const isInWord = /[A-Za-z\d]$/.test(before) || /[A-Za-z\d]/.test(after);
    if (
      isWordLike ? isInWord || !standsAsSecret(entry, before, after) : isInWord && value.length < 7
    )
      continue;
    spans.push([start, end]);
  }
  return spans;
}

/** Where the secrets stand in a text, in order, with overlaps joined. */
function findAllSpans(text: string, secrets: Entry[]): Span[] {
  const joined: Span[] = [];
  for (const span of secrets.flatMap((each) => findSpans(text, each)).sort(([a], [b]) => a - b)) {
    const last = joined.at(-1);
    if (last && span[0] < last[1]) last[1] = Math.max(last[1], span[1]);
    else joined.push(span);
  }
  return joined;
}

function replaceSpans(text: string, spans: Span[], from: number, to: number): string {
  let masked = "";
  let position = from;
  for (const [start, end] of spans.filter(([start, end]) => end > from && start < to)) {
    masked += text.slice(position, Math.max(position, start)) + MASK;
    position = end;
  }
  return masked + text.slice(position, to);
}

/** Each secret in each of its spellings. */
export function withSpellings(secrets: Entry[]): Entry[] {
  return secrets.flatMap(({ key, value }) =>
    spellings(value).map((each) => ({ key, value: each })),
  );
}

/** The text with each secret replaced by `MASK`. */
export function maskText(text: string, secrets: Entry[]): string {
  return replaceSpans(text, findAllSpans(text, secrets), 0, text.length);
}

/** Where the longest end of the text starts that may be the beginning of one of these values. */
export function findUnfinished(text: string, values: string[]): number {
  let earliest = text.length;
  for (const value of values) {
    let start = text.indexOf(value.charAt(0), Math.max(0, text.length - value.length));
    while (start >= 0 && !value.startsWith(text.slice(start)))
      start = text.indexOf(value.charAt(0), start + 1);
    if (start >= 0) earliest = Math.min(earliest, start);
  }
  return earliest;
}

/** Masks text that comes in pieces. It holds back only an end that may be the start of a secret. */
export function createStreamMasker(): (piece: string, secrets: Entry[], isLast: boolean) => string {
  let passed = "";
  let held = "";
  return (piece, secrets, isLast) => {
    const text = passed + held + piece;
    const spans = findAllSpans(text, secrets);
    const unfinished = isLast
      ? text.length
      : findUnfinished(
          text,
          secrets.map(({ value }) => value),
        );
    const crossing = spans.find(([start, end]) => start < unfinished && unfinished < end);
    const cut = Math.max(passed.length, crossing?.[0] ?? unfinished);
    const masked = replaceSpans(text, spans, passed.length, cut);
    passed = text.slice(Math.max(0, cut - CONTEXT_LENGTH), cut);
    held = text.slice(cut);
    return masked;
  };
}
