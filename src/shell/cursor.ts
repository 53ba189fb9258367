import { LimitError, MAX_DEPTH, TOO_DEEP } from "./limits.ts";

/** A place in a text that is being parsed. */
export interface Cursor {
  text: string;
  at: number;
  depth: number;
}

/** The text that a sticky pattern matches at the cursor. */
export function peek(cursor: Cursor, pattern: RegExp): string | undefined {
  pattern.lastIndex = cursor.at;
  return pattern.exec(cursor.text)?.[0];
}

/** Like `peek`, and moves past the text. */
export function take(cursor: Cursor, pattern: RegExp): string | undefined {
  const text = peek(cursor, pattern);
  cursor.at += text?.length ?? 0;
  return text;
}

/** Parses something one level deeper. Throws past the limit. */
export function nested<T>(cursor: Cursor, parse: () => T): T {
  if (++cursor.depth > MAX_DEPTH) throw new LimitError(TOO_DEEP);
  const result = parse();
  cursor.depth -= 1;
  return result;
}
