// Reads the constant expressions of a code mode script. The script is never run.
import jsTokens, { type Token } from "js-tokens";
import { isObject, type Json, type JsonObject } from "../../system/json.ts";

/** A place in a script, and the variables known there. A value that is not known is `null`. */
export interface Cursor {
  tokens: Token[];
  at: number;
  variables: Map<string, Json>;
}

const IGNORED = /^(?:WhiteSpace|LineTerminatorSequence)$|Comment$/;
const ESCAPE = /\\(?:u\{(\w+)\}|u(\w{4})|x(\w{2})|\r\n|([\s\S]))/g;
const ESCAPED: Record<string, string> = {
  n: "\n",
  r: "\r",
  t: "\t",
  b: "\b",
  f: "\f",
  v: "\v",
  0: "\0",
  "\n": "",
};
const VALUE_ENDS = [",", ";", ")", "]", "}"];

/** A script's tokens, without spaces and comments. */
export function tokenize(script: string): Token[] {
  return [...jsTokens(script)].filter(({ type }) => !IGNORED.test(type));
}

/** The text of a string token, or of one part of a template. */
export function literalText({ type, value }: Token): string {
  const inner = value.slice(1, type === "TemplateHead" || type === "TemplateMiddle" ? -2 : -1);
  return inner.replace(
    ESCAPE,
    (_, long?: string, short?: string, byte?: string, character = "") => {
      const code = long ?? short ?? byte;
      return code
        ? String.fromCodePoint(Number.parseInt(code, 16))
        : (ESCAPED[character] ?? character);
    },
  );
}

/** Moves past the next token if it is `text`. */
export function accept(cursor: Cursor, text: string): boolean {
  const isNext = cursor.tokens[cursor.at]?.value === text;
  if (isNext) cursor.at++;
  return isNext;
}

const endsValue = ({ type, value }: Token): boolean =>
  VALUE_ENDS.includes(value) || type === "TemplateMiddle" || type === "TemplateTail";

function skipValue(cursor: Cursor): null {
  for (let depth = 0; cursor.at < cursor.tokens.length; cursor.at++) {
    const token = cursor.tokens[cursor.at];
    if (!token || (depth === 0 && endsValue(token))) break;
    if (/^[([{]$/.test(token.value) || token.type === "TemplateHead") depth++;
    if (/^[)\]}]$/.test(token.value) || token.type === "TemplateTail") depth--;
  }
  return null;
}

const concatenate = (left: Json, right: Json): Json =>
  typeof left === "string" && typeof right === "string" ? left + right : null;

function readItems(cursor: Cursor, close: string, readItem: () => void): void {
  while (!accept(cursor, close)) {
    readItem();
    if (accept(cursor, ",")) continue;
    accept(cursor, close);
    return;
  }
}

function readObject(cursor: Cursor): Json {
  const object: JsonObject = {};
  let isKnown = true;
  readItems(cursor, "}", () => {
    const key = cursor.tokens[cursor.at];
    if (accept(cursor, "...")) {
      const spread = readValue(cursor);
      isKnown &&= isObject(spread);
      Object.assign(object, isObject(spread) ? spread : {});
    } else if (key && cursor.tokens[cursor.at + 1]?.value === ":") {
      cursor.at += 2;
      object[key.type === "StringLiteral" ? literalText(key) : key.value] = readValue(cursor);
    } else if (key) {
      object[key.value] = readValue(cursor);
    }
  });
  return isKnown ? object : null;
}

function readTemplate(cursor: Cursor, head: Token): Json {
  let text: Json = literalText(head);
  for (let part: Token | undefined = head; part && part.type !== "TemplateTail"; ) {
    text = concatenate(text, readValue(cursor));
    part = cursor.tokens[cursor.at++];
    text = concatenate(text, part ? literalText(part) : null);
  }
  return text;
}

function readVariable(cursor: Cursor, name: string): Json {
  let value = cursor.variables.get(name) ?? null;
  while (isObject(value) && accept(cursor, ".")) {
    const key = cursor.tokens[cursor.at++]?.value ?? "";
    value = (Object.hasOwn(value, key) ? value[key] : null) ?? null;
  }
  return value;
}

/** Reads a literal or a variable, whatever follows it. */
export function readTerm(cursor: Cursor): Json {
  const token = cursor.tokens[cursor.at];
  if (accept(cursor, "{")) return readObject(cursor);
  if (accept(cursor, "[")) {
    const items: Json[] = [];
    readItems(cursor, "]", () => items.push(readValue(cursor)));
    return items;
  }
  if (!token || token.type === "Punctuator" || endsValue(token)) return null;
  cursor.at++;
  if (token.type === "StringLiteral" || token.type === "NoSubstitutionTemplate")
    return literalText(token);
  if (token.type === "TemplateHead") return readTemplate(cursor, token);
  return readVariable(cursor, token.value);
}

/** Reads an expression. It is known if it consists of literals, known variables and `+`. */
export function readValue(cursor: Cursor): Json {
  let value = readTerm(cursor);
  while (accept(cursor, "+")) value = concatenate(value, readTerm(cursor));
  const next = cursor.tokens[cursor.at];
  // A name after a whole value starts the next statement of a script without semicolons.
  const isWhole = !next || endsValue(next) || (value !== null && next.type === "IdentifierName");
  return isWhole ? value : skipValue(cursor);
}
