import { nested, peek, take } from "../cursor.ts";
import { parseExpression, parseItems, parsePrimary, parseTypeName } from "./parse-expression.ts";
import { parseChain, STAGE_END } from "./parse-pipeline.ts";
import { parseBareWord } from "./parse-text.ts";
import {
  type Block,
  type Clause,
  expect,
  type Parameter,
  type Source,
  type Statement,
  skipLines,
  skipSpace,
} from "./syntax.ts";

const CLAUSE =
  /(if|while|until|do|for|switch|try|trap|begin|process|end|clean)(?=\s*[({[#]|(?<=switch)\s+-)/iy;
const LATER_CLAUSE = /(elseif|else|catch|finally)(?=\s*[({[#])/iy;

function parseParameter(source: Source): Parameter {
  const types: string[] = [];
  for (let type = parseTypeName(source); type; type = parseTypeName(source)) {
    types.push(type);
    skipLines(source);
  }
  const name = take(source, /\$\w+/y)?.slice(1) ?? "";
  if (!name) source.isValid = false;
  const fallback = take(source, /\s*=/y) ? parseExpression(source, false) : undefined;
  return { name, isSwitch: types.includes("switch"), fallback };
}

const parseParameters = (source: Source): Parameter[] =>
  parseItems(source, () => parseParameter(source));

function parseBlock(source: Source, closer: string): Block {
  const start = source.at;
  skipLines(source);
  const hasParameters = take(source, /(\[CmdletBinding\([^()]*\)\]\s*)?param\s*\(/iy);
  const parameters = hasParameters ? parseParameters(source) : [];
  const body = source.statements(closer);
  return { type: "block", text: `{${source.text.slice(start, source.at)}`, parameters, body };
}

function parseBody(source: Source): Statement[] {
  skipLines(source);
  expect(source, /\{/y);
  return source.statements("}");
}

/** Each case of a `switch` is read as an `if`. */
function parseCases(source: Source): Statement[] {
  const clauses: Clause[] = [];
  expect(source, /\{/y);
  for (skipLines(source); source.isValid && !take(source, /\}/y); skipLines(source)) {
    if (take(source, /;/y)) continue;
    const value = parsePrimary(source) ?? parseBareWord(source);
    const test: Statement = {
      type: "pipeline",
      stages: [{ type: "value", value, redirections: [] }],
    };
    const condition = value.type === "block" ? value.body : [test];
    clauses.push({ keyword: "if", condition, body: parseBody(source) });
  }
  return [{ type: "clauses", clauses }];
}

function parseClause(source: Source, keyword: string): Clause {
  do skipLines(source);
  while (take(source, /-\w+|,/y) ?? parseTypeName(source));
  const condition = take(source, /\(/y) ? source.statements(")") : [];
  skipLines(source);
  // The `while` or `until` after a `do` has no body.
  if (!peek(source, /\{/y)) return { keyword, condition, body: [] };
  const body = keyword === "switch" ? parseCases(source) : parseBody(source);
  return { keyword, condition, body };
}

function parseClauses(source: Source, first: string): Statement {
  const clauses = [parseClause(source, first)];
  for (;;) {
    const end = source.at;
    skipLines(source);
    const keyword = take(source, LATER_CLAUSE)?.toLowerCase();
    if (!keyword) {
      source.at = end;
      return { type: "clauses", clauses };
    }
    clauses.push(parseClause(source, keyword));
  }
}

function parseFunction(source: Source): Statement {
  const name = take(source, /[^\s({]+/y) ?? "";
  const parameters = take(source, /\s*\(/y) ? parseParameters(source) : undefined;
  expect(source, /\s*\{/y);
  const block = source.block();
  return { type: "function", name, block: parameters ? { ...block, parameters } : block };
}

function parseStatement(source: Source): Statement {
  take(source, /:\w+\s+/y);
  const keyword = take(source, CLAUSE)?.toLowerCase();
  if (keyword) return parseClauses(source, keyword);
  if (take(source, /(function|filter)\s+/iy)) return parseFunction(source);
  const loop = take(source, /foreach\s*\(\s*\$\w+\s+in\b\s*/iy);
  if (loop) {
    const items = nested(source, source.statement);
    expect(source, /\s*\)/y);
    return {
      type: "foreach",
      name: /\$(\w+)/.exec(loop)?.[1] ?? "",
      items,
      body: parseBody(source),
    };
  }
  if (take(source, /(return|throw|exit|break|continue)(?=[\s;()}]|$)/iy)) {
    skipSpace(source);
    if (peek(source, /&/y) ?? peek(source, STAGE_END) === undefined) return parseChain(source);
    return { type: "pipeline", stages: [] };
  }
  return parseChain(source);
}

function parseStatements(source: Source, closer: string): Statement[] {
  const statements: Statement[] = [];
  for (skipLines(source); source.at < source.text.length; skipLines(source)) {
    if (source.text[source.at] === closer) {
      source.at += 1;
      return statements;
    }
    if (take(source, /;/y)) continue;
    if (take(source, /[|)}]|&&/y)) {
      source.isValid = false;
      continue;
    }
    const start = source.at;
    const statement = parseStatement(source);
    statements.push(statement);
    if (source.at === start) source.at += 1;
    const endsInBrace = ["clauses", "foreach", "function", "assignment"].includes(statement.type);
    if (!endsInBrace && peek(source, STAGE_END) === undefined) source.isValid = false;
    take(source, /&(?!&)/y);
  }
  if (closer) source.isValid = false;
  return statements;
}

/** Parses a script. It goes on after an error, so that a command after that is still seen. */
export function parseScript(text: string): { block: Block; isValid: boolean } {
  const source: Source = {
    text,
    at: 0,
    depth: 0,
    isValid: true,
    statement: () => parseStatement(source),
    statements: (closer) => nested(source, () => parseStatements(source, closer)),
    block: () => parseBlock(source, "}"),
  };
  const block = parseBlock(source, "");
  return { block, isValid: source.isValid };
}
