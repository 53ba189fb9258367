// PowerShell takes typographic quotes for plain ones.
import { peek, take } from "../cursor.ts";
import { type Expression, expect, literal, type Source } from "./syntax.ts";

type Part = string | Expression;

const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t", 0: "\0", e: "\x1b" };

/** Parses `$name`, `${name}` or `$( )`, if one comes next. */
export function parseDollar(source: Source): Expression | undefined {
  if (take(source, /\$\(/y)) return { type: "group", body: source.statements(")") };
  const name = take(source, /\$(\{[^{}]*\}|(\w+:(?!:))?[\p{L}\d_]+|[$?^])/uy);
  return name ? { type: "variable", name: name.replace(/^\$\{?|\}$/g, "") } : undefined;
}

/** Parses an escape, an expansion or a run of ordinary characters. */
function parsePart(source: Source): Part {
  const escaped = take(source, /`(u\{[\da-f]{1,5}\}|.)/isy)?.slice(1);
  if (!escaped) return parseDollar(source) ?? take(source, /[\w./\\-]+|./sy) ?? "";
  if (escaped.length === 1) return ESCAPES[escaped] ?? escaped;
  return String.fromCodePoint(Number.parseInt(escaped.slice(2), 16));
}

function parseHereString(source: Source, isLiteral: boolean): Part[] {
  const end = isLiteral ? /(^|\r?\n)['‘’]@/my : /(^|\r?\n)["“”]@/my;
  const parts: Part[] = [];
  while (source.at < source.text.length && !peek(source, end))
    parts.push(isLiteral ? (take(source, /[^\r\n]+|./sy) ?? "") : parsePart(source));
  expect(source, end);
  return parts;
}

function parseQuoted(source: Source): Part[] | undefined {
  const parts: Part[] = [];
  if (take(source, /['‘’]/y)) {
    do parts.push(take(source, /[^'‘’]*/y) ?? "", take(source, /['‘’]{2}/y)?.[1] ?? "");
    while (parts.at(-1));
    expect(source, /['‘’]/y);
    return parts;
  }
  if (!take(source, /["“”]/y)) return undefined;
  while (source.at < source.text.length && !peek(source, /["“”](?!["“”])/y))
    parts.push(take(source, /["“”]{2}/y)?.[1] ?? parsePart(source));
  expect(source, /["“”]/y);
  return parts;
}

/** Parses a quoted string or a here-string, if one comes next. */
export function parseString(source: Source): Expression | undefined {
  const opener = take(source, /@['‘’"“”][ \t]*\r?\n/y);
  const parts = opener ? parseHereString(source, /['‘’]/.test(opener)) : parseQuoted(source);
  return parts && { type: "text", parts };
}

/** What ends a word among a command's arguments. A `>` does not: `a>b` is one word. */
export const WORD_END = /[\s&(),;{|}]|`\r?\n|$/y;

/** Parses a word that does not start with a quote, though it may hold quoted parts. */
export function parseBareWord(source: Source): Expression {
  const parts: Part[] = [];
  let isBare = true;
  while (peek(source, WORD_END) === undefined) {
    const quoted = parseQuoted(source);
    isBare &&= !quoted;
    parts.push(quoted ? { type: "text", parts: quoted } : parsePart(source));
  }
  if (parts.length > 0) return { type: "text", parts, isBare };
  source.isValid = false;
  return literal("");
}
