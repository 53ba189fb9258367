import { type Cursor, nested, peek, take } from "../cursor.ts";

interface Redirected {
  redirections: { operator: string; target: string }[];
}

export interface Simple extends Redirected {
  type: "simple";
  /** With its quotes and variables, and without its carets. */
  text: string;
}

export type Command =
  | Simple
  | (Redirected & { type: "group" | "if"; body: Step[] })
  | (Redirected & { type: "for"; options: string; name: string; items: string; body: Step[] });

export interface Step {
  /** The operator before it. */
  after?: string;
  pipeline: Command[];
}

const WORD = String.raw`(?:"[^"\n]*"|[^\s"=&|()])+`;

function takeRedirection(cursor: Cursor, { redirections }: Redirected): boolean {
  if (take(cursor, /\d?>&\d/y)) return true;
  const operator = take(cursor, /((?<=^|\s)\d)?(>>?|<)/y);
  if (!operator) return false;
  const target = take(cursor, /[ \t]*("[^"\n]*"|[^\s"&|<>)])*/y) ?? "";
  redirections.push({ operator, target: target.trim() });
  return true;
}

function parseSimple(cursor: Cursor, isInGroup: boolean): Simple {
  const command: Simple = { type: "simple", text: "", redirections: [] };
  while (peek(cursor, isInGroup ? /[&|\n)]|$/y : /[&|\n]|$/y) === undefined) {
    if (takeRedirection(cursor, command)) continue;
    const text = take(cursor, /"[^"\n]*"?|\^\r?\n|\^?./sy) ?? "";
    command.text += text.replace(/^\^(\r?\n)?/, "");
  }
  return command;
}

function parseCommand(cursor: Cursor, isInGroup: boolean): Command {
  // The body of an `if`, an `else` or a `for` is the rest of the line.
  const parseBody = (): Step[] => parseSteps(cursor, isInGroup, true);
  take(cursor, /[ \t@]*((rem\b|::).*)?/iy);
  if (take(cursor, /\(/y)) {
    const group: Command = {
      type: "group",
      body: parseSteps(cursor, true, false),
      redirections: [],
    };
    take(cursor, /\)/y);
    do take(cursor, /[ \t]*/y);
    while (takeRedirection(cursor, group));
    return group;
  }
  const test = String.raw`(exist|defined|errorlevel)\s+${WORD}|${WORD}\s*(==|\s(equ|neq|lss|leq|gtr|geq)\s)\s*${WORD}`;
  if (take(cursor, new RegExp(String.raw`else\b|if\s+(/i\s+)?(not\s+)?(${test})`, "iy")))
    return { type: "if", body: parseBody(), redirections: [] };
  const loop = /for\s+([^%\n]{0,200})%%?(\w)\s+in\s*\(([^)]{0,2000})\)\s*do\b/iy;
  const header = take(cursor, loop);
  if (!header) return parseSimple(cursor, isInGroup);
  loop.lastIndex = 0;
  const [, options = "", name = "", items = ""] = loop.exec(header) ?? [];
  return { type: "for", options: options.trim(), name, items, body: parseBody(), redirections: [] };
}

function parseSteps(cursor: Cursor, isInGroup: boolean, endsWithLine: boolean): Step[] {
  return nested(cursor, () => {
    const steps: Step[] = [];
    while (cursor.at < cursor.text.length) {
      if ((isInGroup && peek(cursor, /\)/y)) || (endsWithLine && peek(cursor, /\n/y))) break;
      const after = take(cursor, /&&?|\|\||\n/y);
      const pipeline = [parseCommand(cursor, isInGroup)];
      while (take(cursor, /\|(?!\|)/y)) pipeline.push(parseCommand(cursor, isInGroup));
      steps.push({ after, pipeline });
    }
    return steps;
  });
}

/** Parses lines of cmd. Any text is some command to cmd, so there are no errors. */
export function parseCommands(text: string): Step[] {
  return parseSteps({ text, at: 0, depth: 0 }, false, false);
}
