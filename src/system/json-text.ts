import {
  createScanner,
  getNodeValue,
  type Node,
  type ParseError,
  type ParseOptions,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser";
import { InputError } from "./errors.ts";
import type { Json } from "./json.ts";
import { detectIndent, formatJson } from "./json-format.ts";

// jsonc-parser's own `modify` reformats the lines around an edit, so an edit cannot be undone to
// the byte. These edits splice at its offsets instead, and removal is the inverse of insertion.

export interface JsonFile {
  file: string;
  /** Whether the file's reader accepts comments. */
  comments: boolean;
  /** What to do about a file that does not parse. */
  advice?: string;
}

const CAUSES: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  InvalidCommentToken: "a comment",
  InvalidSymbol: "unexpected text",
  CommaExpected: "a comma is missing",
  PropertyNameExpected: "a key is missing, or a comma is left over",
  ValueExpected: "a value is missing, or a comma is left over",
  EndOfFileExpected: "text after the end",
  CloseBraceExpected: 'a "}" is missing',
  CloseBracketExpected: 'a "]" is missing',
};

/**
 * The tree of a JSON text as far as it can be read, and its syntax errors. A byte order mark is
 * accepted.
 */
export function parseJsonTree(
  text: string,
  options: ParseOptions,
): { root: Node | undefined; errors: ParseError[] } {
  const errors: ParseError[] = [];
  return { root: parseTree(text.replace(/^\ufeff/, " "), errors, options), errors };
}

/** The tree of a JSON object, or an error that names the line. */
export function parseJson(text: string, { file, comments, advice }: JsonFile): Node {
  const { root, errors } = parseJsonTree(text, { disallowComments: !comments });
  const [first] = errors;
  if (root?.type === "object" && !first) return root;

  const code = first && printParseErrorCode(first.error);
  const cause = code
    ? (CAUSES[code] ?? code.replace(/\B[A-Z]/g, " $&").toLowerCase())
    : "no object";
  throw new InputError(
    `This is not valid JSON (${cause}). ${advice ?? "The CLI cannot read it either. Mend it first."}`,
    { file, line: lineAt(text, first?.offset ?? 0) },
  );
}

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split("\n").length;
}

/** The node that `keys` lead to. Of duplicate keys the last counts, as in `JSON.parse`. */
export function nodeAt(root: Node | undefined, keys: string[]): Node | undefined {
  let node = root;
  for (const key of keys) {
    const properties = node?.type === "object" ? node.children : [];
    node = properties?.findLast((each) => each.children?.[0]?.value === key)?.children?.[1];
  }
  return node;
}

/** A node's value, with ordinary prototypes so that it compares equal to a literal. */
export function nodeValue(node: Node): Json {
  return JSON.parse(JSON.stringify(getNodeValue(node)));
}

export function nodeSource(text: string, node: Node): string {
  return text.slice(node.offset, nodeEnd(node));
}

export function replaceNode(text: string, node: Node, source: string): string {
  return text.slice(0, node.offset) + source + text.slice(nodeEnd(node));
}

/** Adds a last item to an array, or with `key` to an object, laid out like its neighbours. */
export function insertLast(
  text: string,
  parent: Node,
  value: Json,
  key?: string,
  defaultIndent = "  ",
): string {
  const last = parent.children?.at(-1);
  const closing = nodeEnd(parent) - 1;
  const insertAt = text.slice(0, closing).trimEnd().length;
  const colon = /":\s/.test(text) || !text.includes('":') ? ": " : ":";
  const label = key === undefined ? "" : JSON.stringify(key) + colon;
  const head = last
    ? `${text.slice(0, nodeEnd(last))},${text.slice(nodeEnd(last), insertAt)}`
    : text.slice(0, insertAt);

  if (last && !nodeSource(text, parent).includes("\n")) {
    return head + colon.slice(1) + label + JSON.stringify(value) + text.slice(insertAt);
  }
  const lineEnd = text.includes("\r\n") ? "\r\n" : "\n";
  const step = detectIndent(text) ?? defaultIndent;
  const outer = indentAt(text, parent.offset);
  const indent = last ? indentAt(text, last.offset) : outer + step;
  const added = `\n${formatJson(value, step, indent.length, label)}`.replaceAll(
    "\n",
    lineEnd + indent,
  );
  return head + added + (last ? text.slice(insertAt) : lineEnd + outer + text.slice(closing));
}

/** Removes an array's item, or an object's value with its key, and one comma. Comments stay. */
export function removeNode(text: string, node: Node): string {
  const item = node.parent?.type === "property" ? node.parent : node;
  const siblings = item.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(item) - 1];
  if (item !== siblings.at(-1)) {
    const comma = commaAfter(text, item);
    const rest = text.slice(nodeEnd(item), comma) + text.slice(comma + 1);
    return text.slice(0, item.offset) + rest.trimStart();
  }
  const rest = text.slice(nodeEnd(item));
  const comma = previous ? commaAfter(text, previous) : (item.parent?.offset ?? 0);
  const gap = text.slice(comma + 1, item.offset);
  // Keeps the line break after a line comment, or the text that follows would become part of it.
  const keepsBreak = gap.includes("//") && !/^\s*\n/.test(rest);
  return text.slice(0, previous ? comma : comma + 1) + (keepsBreak ? gap : gap.trimEnd()) + rest;
}

function commaAfter(text: string, node: Node): number {
  const scanner = createScanner(text, true);
  scanner.setPosition(nodeEnd(node));
  scanner.scan();
  return scanner.getTokenOffset();
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1, offset))?.[0] ?? "";
}

function nodeEnd(node: Node): number {
  return node.offset + node.length;
}

/** An object's keys and values in their order, repeated keys included. */
export function allProperties(node: Node | undefined): [string, Node][] {
  return (node?.type === "object" ? (node.children ?? []) : []).flatMap(
    ({ children: [key, value] = [] }): [string, Node][] =>
      key && value ? [[key.value, value]] : [],
  );
}
