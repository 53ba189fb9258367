import { decodeBase64 } from "./base64.ts";

/** A string literal, in any of the languages of one-liners. */
export const STRING = String.raw`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\x60(?:[^\x60\\]|\\.)*\x60`;

/** A short literal with no escape and no placeholder, so that its text is its value. */
const PLAIN = String.raw`(?:"[^"'\\\n{$]{0,300}"|'[^"'\\\n{$]{0,300}')`;
/** Text that is no code: a string of one or more lines, or a comment. */
const NO_CODE = `"""[^]*?"""|'''[^]*?'''|#[^\\n]*|${STRING}`;

/** Longer code is read as it stands, since the patterns would take long on it. */
const MAX_LENGTH = 32_000;
const MAX_STEPS = 8;

const contentOf = (literal: string): string => literal.slice(1, -1);

/** An expression, and its value given the literals in it and the home folder. */
type Reduction = [expression: string, value: (parts: string[], home: string) => string | undefined];

const REDUCTIONS: Reduction[] = [
  [String.raw`(${PLAIN}) ?\+ ?(${PLAIN})`, (parts) => parts.join("")],
  [String.raw`(?:os\.path|path|File)\.join\((${PLAIN}), ?(${PLAIN})\)`, (parts) => parts.join("/")],
  [
    String.raw`(?:os\.path\.expanduser|File\.expand_path)\((${PLAIN})\)`,
    ([path], home) => path?.replace(/^~(?=\/|$)/, () => home),
  ],
  [String.raw`os\.homedir\(\)|Dir\.home`, (_, home) => home],
  [
    String.raw`(?:base64\.b64decode|Base64\.decode64|atob)\((${PLAIN})\)(?:\.decode\(\))?`,
    ([encoded = ""]) => decodeBase64(encoded),
  ],
  [
    String.raw`Buffer\.from\((${PLAIN}), ?["']base64["']\)\.toString\(\)`,
    ([encoded = ""]) => decodeBase64(encoded),
  ],
];

/** Each pattern matches any other string too, so that text inside a string is passed over. */
const PATTERNS = REDUCTIONS.map(
  ([expression, value]) => [new RegExp(`(${expression})|${NO_CODE}`, "gs"), value] as const,
);
const STATEMENT = new RegExp(String.raw`(?:${NO_CODE}|[^;\n])+`, "gs");
const USE = new RegExp(String.raw`${NO_CODE}|(?<![\w.$])([a-z_]\w*)\b`, "gis");
const ANY_NO_CODE = new RegExp(NO_CODE, "gs");
const ASSIGNMENT = /^\s*(?:(?:const|let|var) )?(\w+) ?= ?(.*?)\s*$/s;
const CONSTANT = new RegExp(
  String.raw`^(?:${PLAIN}|(?:pathlib\.)?Path\(${PLAIN}\)|\w{1,30}(?:\.\w{1,30}){1,3})$`,
);

/** Where a name may get another value: an assignment to several or to one, a loop, or a parameter. */
const BINDING = new RegExp(
  [
    /^[\w\s,[\]{}]*=(?!=)/,
    /\b\w+ ?[+/:]?=(?!=)/,
    /\b(?:for|def|function|lambda|as)\b[^:{]*/,
    /\([\w, ]*\) ?=>|\b\w+ ?=>/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "g",
);

function reduce(statement: string, home: string): string {
  return PATTERNS.reduce(
    (text, [pattern, value]) =>
      text.replace(pattern, (whole, expression: string | undefined, ...rest: unknown[]) => {
        if (expression === undefined) return whole;
        const literals = rest.slice(0, -2).map((each) => contentOf(String(each)));
        const result = value(literals, home);
        return result === undefined ? whole : JSON.stringify(result);
      }),
    statement,
  );
}

/**
 * Code with its constants written out, so that `p = "a" + ".txt"; open(p)` shows `open("a.txt")`.
 * A name is followed only until a statement may change it.
 */
export function withConstantsInlined(code: string, home: string): string {
  if (code.length > MAX_LENGTH) return code;
  const constants = new Map<string, string>();
  return code.replace(STATEMENT, (statement) => {
    for (const binding of statement.replace(ANY_NO_CODE, "").match(BINDING) ?? []) {
      for (const name of binding.split(/\W+/)) constants.delete(name);
    }
    let text = statement.replace(USE, (whole, name = "") => constants.get(name) ?? whole);
    for (let step = 0, last = ""; step < MAX_STEPS && text !== last; step += 1) {
      last = text;
      text = reduce(text, home);
    }
    const [, name, value = ""] = ASSIGNMENT.exec(text) ?? [];
    if (name && CONSTANT.test(value)) constants.set(name, value);
    return text;
  });
}
