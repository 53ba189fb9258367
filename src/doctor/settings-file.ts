import { type Node, printParseErrorCode } from "jsonc-parser";
import { readIfExists } from "../system/disk.ts";
import { errorMessage } from "../system/errors.ts";
import { allProperties, lineAt, parseJsonTree } from "../system/json-text.ts";
import type { Location } from "./finding.ts";

export interface SyntaxFault extends Location {
  kind: "comment" | "bom" | "syntax" | "unreadable";
  detail: string;
}

/** A JSON settings file, read as far as it can be. */
export interface SettingsFile {
  file: string;
  scope: "managed" | "local" | "project" | "user";
  text: string;
  /** Absent when the file is too broken for its entries to be trusted. */
  root?: Node;
  faults: SyntaxFault[];
}

/** Parses a file despite comments and trailing commas, so that one run reports every fault. */
export function readSettingsFile(
  file: string,
  scope: SettingsFile["scope"],
): SettingsFile | undefined {
  let text: string | undefined;
  try {
    text = readIfExists(file)?.toString("utf8");
  } catch (error) {
    const detail = errorMessage(error).replace(`${file}: `, "");
    return { file, scope, text: "", faults: [{ kind: "unreadable", file, line: 1, detail }] };
  }
  if (!text?.trim()) return undefined;

  const source = text;
  const { errors: strict } = parseJsonTree(source, { disallowComments: true });
  const { root: tree, errors: lenient } = parseJsonTree(source, { allowTrailingComma: true });
  const all = strict.map(({ error, offset }): SyntaxFault => {
    const name = printParseErrorCode(error);
    const kind = name === "InvalidCommentToken" ? "comment" : "syntax";
    const isComma = lenient.length === 0 && kind === "syntax";
    const at = isComma ? source.lastIndexOf(",", offset) : offset;
    const detail = isComma ? "a trailing comma" : name.replace(/\B[A-Z]/g, " $&").toLowerCase();
    return { kind, file, line: lineAt(source, at), detail };
  });
  if (text.startsWith("\ufeff")) all.push({ kind: "bom", file, line: 1, detail: "" });
  if (tree?.type !== "object") all.push({ kind: "syntax", file, line: 1, detail: "no object" });
  const faults = all.filter((fault) => fault === all.find(({ kind }) => kind === fault.kind));
  const root = tree?.type === "object" && lenient.length === 0 ? tree : undefined;
  return { file, scope, text, root, faults };
}

export function locateNode({ file, text }: SettingsFile, node: Node): Location {
  return { file, line: lineAt(text, node.offset) };
}

/** An object's keys and values. For a duplicate key, the last value wins. */
export function effectiveProperties(node: Node | undefined): [string, Node][] {
  return [...new Map(allProperties(node))];
}

/** The properties that a later one with the same key replaces. */
export function shadowedProperties(node: Node | undefined): [string, Node][] {
  const last = new Map(allProperties(node));
  return allProperties(node).filter(([key, value]) => last.get(key) !== value);
}

/** Whether a node is a list or an object with nothing in it, so that ignoring it loses nothing. */
export function isEmptyNode(node: Node): boolean {
  return node.children?.length === 0;
}
