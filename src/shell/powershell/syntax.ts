import { type Cursor, take } from "../cursor.ts";

export interface Block {
  type: "block";
  /** As it is written, with its braces. */
  text: string;
  parameters: Parameter[];
  body: Statement[];
}

export interface Parameter {
  name: string;
  isSwitch: boolean;
  fallback?: Expression;
}

export interface Member {
  type: "member";
  object: Expression;
  /** In lower case. */
  name: string;
  /** Set when it is called as a method. */
  args?: Expression[];
}

export type Expression =
  | Block
  | Member
  /** A string, or with `isBare` a word that has no quotes. */
  | { type: "text"; parts: (string | Expression)[]; isBare?: boolean }
  | { type: "variable"; name: string; isSplat?: boolean }
  | { type: "list"; items: Expression[] }
  /** `( )`, `$( )` or `@( )`. */
  | { type: "group"; body: Statement[]; isList?: boolean }
  | { type: "table"; entries: [Expression, Statement][] }
  /** A type's name in lower case, alone or as a cast of `value`. */
  | { type: "type"; name: string; value?: Expression }
  | { type: "index"; object: Expression; index: Expression }
  | { type: "operation"; operator: string; left?: Expression; right?: Expression };

/** `-Name`, `-Name:value` or a value. */
export interface Argument {
  parameter?: string;
  value?: Expression;
}

export interface Redirection {
  /** Such as `>`, `2>>` or `*>`. */
  operator: string;
  target: Expression;
}

export interface Call {
  type: "call";
  name: Expression;
  args: Argument[];
  redirections: Redirection[];
}

/** One stage of a pipeline. */
export type Stage = Call | { type: "value"; value: Expression; redirections: Redirection[] };

/** Pipelines with `&&` or `||` between them. */
export interface Chain {
  type: "chain";
  first: Statement;
  rest: { operator: string; statement: Statement }[];
}

/** One part of an `if`, a `while`, a `try` or the like. */
export interface Clause {
  keyword: string;
  condition: Statement[];
  body: Statement[];
}

export type Statement =
  | { type: "pipeline"; stages: Stage[] }
  | Chain
  | { type: "assignment"; target: Expression; operator: string; value: Statement }
  | { type: "clauses"; clauses: Clause[] }
  | { type: "foreach"; name: string; items: Statement; body: Statement[] }
  | { type: "function"; name: string; block: Block };

/** A script that is being parsed. */
export interface Source extends Cursor {
  /** False once something was passed over that PowerShell's grammar does not allow. */
  isValid: boolean;
  statement(): Statement;
  /** Parses the statements up to `closer`, and takes that too. */
  statements(closer: string): Statement[];
  /** Parses a script block, after its opening brace. */
  block(): Block;
}

export const literal = (text: string): Expression => ({ type: "text", parts: [text] });

/** Takes text that the grammar requires here. */
export function expect(source: Source, pattern: RegExp): void {
  if (take(source, pattern) === undefined) source.isValid = false;
}

/** Passes over spaces, comments and continued lines. */
export function skipSpace(source: Source): void {
  while (take(source, /[^\S\r\n]+|`(\r\n|\s)|<#.*?(#>|$)|#[^\r\n]*/sy));
}

/** Passes over line ends too. */
export function skipLines(source: Source): void {
  do skipSpace(source);
  while (take(source, /[\r\n]+/y));
}

/** The expression that is all of a body, as in `($a -eq 1)`. */
export function onlyExpression([statement, ...others]: Statement[]): Expression | undefined {
  const [stage, ...rest] = statement?.type === "pipeline" ? statement.stages : [];
  return stage?.type === "value" && others.length + rest.length === 0 ? stage.value : undefined;
}

/** The text of a string that has no variable or command in it. */
export function plainText(expression: Expression | undefined): string | undefined {
  const isPlain =
    expression?.type === "text" && expression.parts.every((part) => typeof part === "string");
  return isPlain ? expression.parts.join("") : undefined;
}
