import { nested, peek, take } from "../cursor.ts";
import { LimitError, MAX_STEPS, TOO_LONG } from "../limits.ts";
import { UNKNOWN } from "../line.ts";
import { parseDollar, parseString } from "./parse-text.ts";
import {
  type Expression,
  expect,
  literal,
  type Source,
  type Statement,
  skipLines,
  skipSpace,
} from "./syntax.ts";

export const NUMBER = /(0x[\da-f]+|\d+(\.\d+)?(e\d+)?)[dl]?([kmgtp]b)?(?![\w\\])/iy;

/** From the loosest to the tightest. Finer levels would not change a value that is worked out. */
const OPERATORS = [
  /-(and|or|xor)\b|\?\?(?!=)|[?:](?=\s)/iy,
  /-(?!(and|or|xor)\b)[a-z]+\b/iy,
  /[+*/%](?![=>])|-(?![=a-z])|\.\./iy,
];

/** Parses a type's name or an attribute, if one comes next. */
export function parseTypeName(source: Source): string | undefined {
  if (!take(source, /\[/y)) return undefined;
  const start = source.at;
  for (let open = 1; open > 0 && source.at < source.text.length; ) {
    const text = parseString(source) ? "" : take(source, /./sy);
    if (text === "[") open += 1;
    if (text === "]") open -= 1;
  }
  return source.text
    .slice(start, source.at - 1)
    .toLowerCase()
    .replace(/^system\./, "");
}

function parseTable(source: Source): Expression {
  const entries: [Expression, Statement][] = [];
  for (skipLines(source); source.isValid && !take(source, /\}/y); skipLines(source)) {
    if (take(source, /;/y)) continue;
    const name = take(source, /[\w.-]+/y);
    const key = name ? literal(name) : parseUnary(source);
    expect(source, /\s*=\s*/y);
    entries.push([key, source.statement()]);
  }
  return { type: "table", entries };
}

/** Parses items with commas between them, up to a closing parenthesis. */
export function parseItems<T>(source: Source, parseItem: () => T): T[] {
  const items: T[] = [];
  for (skipLines(source); source.isValid && !take(source, /\)/y); skipLines(source))
    if (!take(source, /,/y)) items.push(nested(source, parseItem));
  return items;
}

function parseAccess(source: Source, object: Expression): Expression | undefined {
  if (take(source, /\??\[\s*/y)) {
    const index = nested(source, () => parseExpression(source));
    expect(source, /\s*\]/y);
    return { type: "index", object, index };
  }
  if (!take(source, /(\??\.|::)(\r?\n\s*)?(?=[\w$'"(])/y)) return undefined;
  const name = take(source, /\w+/y)?.toLowerCase();
  if (!name) return { type: "index", object, index: parsePrimary(source) ?? literal(UNKNOWN) };
  if (take(source, /\{/y)) return { type: "member", object, name, args: [source.block()] };
  if (!take(source, /\(/y)) return { type: "member", object, name };
  const args = parseItems(source, () => parseExpression(source, false));
  return { type: "member", object, name, args };
}

/** Counts one more link of a chain, which is followed by recursion. */
function countStep(steps: number): number {
  if (steps >= MAX_STEPS) throw new LimitError(TOO_LONG);
  return steps + 1;
}

/** Parses the members, calls and indexes that follow a value. */
export function parseAccesses(source: Source, first: Expression): Expression {
  let value = first;
  for (let steps = 0; ; steps = countStep(steps)) {
    const next = parseAccess(source, value);
    if (!next) return value;
    value = next;
  }
}

/** Parses a string, a variable or something in brackets, if one comes next. */
export function parsePrimary(source: Source): Expression | undefined {
  const opener = take(source, /@?\(/y);
  if (opener) return { type: "group", isList: opener === "@(", body: source.statements(")") };
  if (take(source, /@\{/y)) return nested(source, () => parseTable(source));
  if (take(source, /\{/y)) return source.block();
  return parseString(source) ?? parseDollar(source);
}

function parseUnary(source: Source): Expression {
  const parseOperand = (): Expression => nested(source, () => parseUnary(source));
  skipLines(source);
  const operator = take(source, /-(not|bnot|join|split)\b|\+\+|--|[-+!,]/iy)?.toLowerCase();
  if (operator) return { type: "operation", operator, right: parseOperand() };
  const name = parseTypeName(source);
  if (name !== undefined) {
    const isCast = peek(source, /[ \t]*[$@("'[{\d]/y);
    if (isCast) return { type: "type", name, value: parseOperand() };
    return parseAccesses(source, { type: "type", name });
  }
  const number = take(source, NUMBER);
  const primary = number ? literal(number) : parsePrimary(source);
  if (!primary) source.isValid = false;
  const left = parseAccesses(source, primary ?? literal(UNKNOWN));
  return take(source, /\+\+|--/y) ? { type: "operation", operator: "++", left } : left;
}

function parseList(source: Source): Expression {
  const items: Expression[] = [];
  do {
    items.push(parseUnary(source));
    skipSpace(source);
  } while (take(source, /,/y));
  return items.length === 1 && items[0] ? items[0] : { type: "list", items };
}

/** Parses an expression. Among a method's arguments, a comma makes no list. */
export function parseExpression(source: Source, allowsList = true, level = 0): Expression {
  const operators = OPERATORS[level];
  if (!operators) return allowsList ? parseList(source) : parseUnary(source);
  let left = parseExpression(source, allowsList, level + 1);
  for (let steps = 0; ; steps = countStep(steps)) {
    skipSpace(source);
    const operator = take(source, operators)?.toLowerCase();
    if (!operator) return left;
    const right = parseExpression(source, allowsList, level + 1);
    left = { type: "operation", operator, left, right };
  }
}
