import { nested, peek, take } from "../cursor.ts";
import { NUMBER, parseAccesses, parseExpression, parsePrimary } from "./parse-expression.ts";
import { parseBareWord, parseDollar, WORD_END } from "./parse-text.ts";
import {
  type Argument,
  type Chain,
  type Expression,
  literal,
  type Redirection,
  type Source,
  type Stage,
  type Statement,
  skipLines,
  skipSpace,
} from "./syntax.ts";

export const STAGE_END = /[\r\n;|)}&]|$/y;

function parseValue(source: Source): Expression {
  const splat = take(source, /@\w+(?![^\s;|)}])/y);
  if (splat) return { type: "variable", name: splat.slice(1), isSplat: true };
  if (peek(source, /\$(?!\()/y)) {
    // `$x.Name` is a member, and `$x\a.txt` is one word.
    const start = source.at;
    const variable = parseDollar(source);
    if (variable && (peek(source, /\.\w|\[/y) ?? peek(source, WORD_END)) !== undefined)
      return parseAccesses(source, variable);
    source.at = start;
    return parseBareWord(source);
  }
  const primary = parsePrimary(source);
  return primary ? parseAccesses(source, primary) : parseBareWord(source);
}

function parseValues(source: Source): Expression {
  const items = [parseValue(source)];
  while (take(source, /[ \t]*,/y)) {
    skipLines(source);
    items.push(parseValue(source));
  }
  return items.length === 1 && items[0] ? items[0] : { type: "list", items };
}

/** After `--%`, the rest of the line is split as a program would split it. */
function parseVerbatim(source: Source): Argument[] {
  const words = take(source, /("[^"\r\n]*"|[^|\r\n])*/y)?.match(/("[^"]*"|\S)+/g) ?? [];
  return words.map((word) => {
    const pieces = word.replaceAll('"', "").split(/%(\w+)%/);
    const parts = pieces.map((piece, index): string | Expression =>
      index % 2 ? { type: "variable", name: `env:${piece}` } : piece,
    );
    return { value: { type: "text", parts } };
  });
}

function parseArgument(source: Source): Argument[] {
  if (peek(source, /</y)) source.isValid = false;
  if (take(source, /--%(?=\s)/y)) return parseVerbatim(source);
  const name = take(source, /[-–—][a-z_?][\w?-]*(:|(?=[\s&(),;{|}]|$))/iy)?.slice(1);
  if (!name) return [{ value: parseValues(source) }];
  if (!name.endsWith(":")) return [{ parameter: name }];
  skipSpace(source);
  const value = peek(source, STAGE_END) === undefined ? parseValues(source) : literal("");
  return [{ parameter: name.slice(0, -1), value }];
}

/** Parses the rest of a stage. */
function parseArguments(source: Source): { args: Argument[]; redirections: Redirection[] } {
  const args: Argument[] = [];
  const redirections: Redirection[] = [];
  for (skipSpace(source); peek(source, STAGE_END) === undefined; skipSpace(source)) {
    if (take(source, /[1-6*]>&[12]|,/y)) continue;
    const operator = take(source, /[1-6*]?>>?/y);
    skipSpace(source);
    if (operator) redirections.push({ operator, target: parseValue(source) });
    else for (const arg of parseArgument(source)) args.push(arg);
  }
  return { args, redirections };
}

function parseStage(source: Source): Stage {
  if (take(source, /&|\.(?=[\s$"'({])/y)) {
    skipSpace(source);
    return { type: "call", name: parseValue(source), ...parseArguments(source) };
  }
  // This is how Bash sets a variable. To PowerShell it is a command that does not exist.
  if (peek(source, /\w+=/y)) source.isValid = false;
  if (!peek(source, /[-+!,$@([{'"‘“]/y) && !peek(source, NUMBER))
    return { type: "call", name: parseBareWord(source), ...parseArguments(source) };
  const value = parseExpression(source);
  const redirections = peek(source, /[1-6*]?>/y) ? parseArguments(source).redirections : [];
  return { type: "value", value, redirections };
}

function parsePipeline(source: Source): Statement {
  const first = parseStage(source);
  const operator = first.type === "value" && take(source, /([-+*/%]|\?\?)?=/y);
  if (operator) {
    skipLines(source);
    const value = nested(source, source.statement);
    return { type: "assignment", target: first.value, operator, value };
  }
  const stages = [first];
  while (take(source, /(\r?\n[ \t]*)?\|(?!\|)/y)) {
    skipLines(source);
    stages.push(parseStage(source));
  }
  return { type: "pipeline", stages };
}

/** Parses an assignment, or pipelines with `&&` and `||` between them. */
export function parseChain(source: Source): Statement {
  const first = parsePipeline(source);
  const rest: Chain["rest"] = [];
  for (;;) {
    const operator = take(source, /&&|\|\|/y);
    if (!operator) return rest.length > 0 ? { type: "chain", first, rest } : first;
    skipLines(source);
    rest.push({ operator, statement: parsePipeline(source) });
  }
}
