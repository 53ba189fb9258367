import { errorMessage } from "../../system/errors.ts";
import type { Reading } from "./reading.ts";

const POSIX_CLASSES: Record<string, string> = {
  alnum: "A-Za-z0-9",
  alpha: "A-Za-z",
  blank: " \\t",
  cntrl: "\\x00-\\x1f",
  digit: "0-9",
  graph: "!-~",
  lower: "a-z",
  print: " -~",
  punct: "!-/:-@[-`{-~",
  space: "\\s",
  upper: "A-Z",
  word: "\\w",
  xdigit: "0-9A-Fa-f",
};
const POSIX_CLASS = new RegExp(`\\[:(${Object.keys(POSIX_CLASSES).join("|")}):\\]`);

const LIST_CHARACTERS = "List the characters, as in [A-Za-zÀ-ÿ].";
/** Escapes of other dialects, which JavaScript reads as the bare letter. */
const ESCAPE_ADVICE: Record<string, string> = {
  A: 'Write "^" for the start of a line.',
  Z: 'Write "$" for the end of a line.',
  z: 'Write "$" for the end of a line.',
  h: 'Write "[ \\t]".',
  R: 'Write "\\r?\\n".',
  e: 'Write "\\x1b".',
  Q: "Put a backslash before each special character.",
  p: LIST_CHARACTERS,
  P: LIST_CHARACTERS,
  u: "Type the character itself.",
  x: "Type the character itself.",
};

/** An escape, a character class or one character. */
const TOKEN = /\\.|\[(?:\\.|[^\]\\])*\]|./gs;
const ESCAPE = /\\(?:c[A-Za-z]|x[\da-fA-F]{2}|u[\da-fA-F]{4}|k<|[bBdDsSwWfnrtv]|([A-Za-z])|.)/g;

function findDialectProblem(pattern: string): string | undefined {
  const [posix, name = ""] = POSIX_CLASS.exec(pattern) ?? [];
  if (posix) return `has ${posix}, which JavaScript lacks. Write "[${POSIX_CLASSES[name]}]".`;
  const letter = [...pattern.matchAll(ESCAPE)].find((match) => match[1])?.[1];
  if (letter) {
    const advice = ESCAPE_ADVICE[letter] ?? 'For a real backslash, write "\\\\".';
    return `has \\${letter}, which JavaScript reads as the letter ${letter}. ${advice}`;
  }
  const plain = pattern.replace(TOKEN, (token) =>
    token.length > 1 && token !== "[]" ? "_" : token,
  );
  const [, most] = /\{,(\d+)\}/.exec(plain) ?? [];
  if (most) return `has {,${most}}, which JavaScript reads as text. Write "{0,${most}}".`;
  if (/\[\][^[\]]+\]/.test(plain)) return 'has a class that starts with "]". Write "\\]" there.';
  if (/\(\?[imsx]+\)/.test(plain)) return 'takes no flags. For either case, write "[Tt]odo".';
  return undefined;
}

/** Escapes what could never match as syntax, and so was meant as text: `any[]`, `$HOME`, `a^b`. */
function escapeDeadSyntax(pattern: string): string {
  let previous = "";
  return pattern.replace(TOKEN, (token, at: number) => {
    const followsText = /^[\w"']$/.test(previous);
    previous = token;
    if (token === "[]") return "\\[\\]";
    if (token === "^" && followsText) return "\\^";
    const isText = token === "$" && /^(\w|\{\D|\\[{(.$]|\(\w)/.test(pattern.slice(at + 1, at + 3));
    return isText ? "\\$" : token;
  });
}

/** Reads a JavaScript regular expression. */
export function readPattern(written: string): Reading {
  if (/^\/.*\\.*\/[gimsu]*$|^\/.+\/[gims]{1,2}$/.test(written)) {
    return {
      problem: 'is written without slashes or flags around it. For a real slash, start with "\\/".',
    };
  }
  const problem = findDialectProblem(written);
  if (problem) return { problem };
  const pattern = escapeDeadSyntax(written);
  try {
    // No pattern means these two characters, so an empty match between them is one everywhere.
    const matches = [..."\u0001\u0002".matchAll(new RegExp(pattern, "gm"))];
    if (!matches.some((match) => match.index === 1 && match[0] === "")) return [pattern];
    return {
      problem: 'matches everywhere, even where there is no text. Look for a stray "|", "*" or "?".',
    };
  } catch (error) {
    return { problem: `is not a regular expression (${errorMessage(error).split(": ").at(-1)}).` };
  }
}
