import type { Nodes, Table } from "mdast";
import { parseMarkdown } from "./markdown.ts";

export interface Line {
  text: string;
  line: number;
}

/** A list item, with its text as typed. */
export interface Item {
  type: "item";
  line: number;
  /** The indentation of its bullet, in columns. */
  indent: number;
  lines: Line[];
  /** The fenced code blocks directly inside it. */
  code: string[];
  children: Item[];
}

export interface TableBlock {
  type: "table";
  rows: { cells: string[]; line: number }[];
}

export interface Prose {
  type: "prose" | "heading";
  lines: Line[];
  /** A heading's level, from 1. */
  depth?: number;
  /** The fenced code blocks right below it. */
  code: string[];
}

/** Markup that may hide rules by accident. */
export interface MarkupError {
  type: "markup-error";
  message: string;
  line: number;
}

export type Block = Item | TableBlock | Prose | MarkupError;

const CODE_SPAN_OR_COMMENT = /(`+)[^`].*?\1|<!--.*?-->/g;

/** The lists, tables and prose of a Markdown text. Code and comments are left out. */
export function parseOutline(markdown: string): Block[] {
  const source = markdown
    .replace(/\r+\n|\r/g, "\n")
    .replace(/[\u00a0\u2007\u202f\u3000]/g, " ")
    .replace(/[\u200b\u2060\ufeff]/g, "")
    .replace(/^([ \t]*)[•◦▪‣·–—](?=[ \t])/gm, "$1-");
  const sourceLines = source.split("\n");

  const blocks: Block[] = [];

  function visit(node: Nodes, parent?: Item): void {
    const line = startLine(node);
    const margin = sourceLines[line - 1]?.slice(0, (node.position?.start.column ?? 1) - 1) ?? "";
    if (node.type === "listItem") {
      const indent = margin.replaceAll("\t", "    ").length;
      const item: Item = { type: "item", line, indent, lines: [], code: [], children: [] };
      const siblings = parent?.children ?? blocks;
      // Numbers may be right-aligned, so one extra space does not nest a numbered item.
      const minNesting = /^\d/.test(sourceLines[line - 1]?.slice(margin.length) ?? "") ? 2 : 1;
      const above = findParentItem(siblings.at(-1), indent - minNesting);
      (above?.children ?? siblings).push(item);
      for (const child of node.children) visit(child, item);
    } else if (node.type === "paragraph" || node.type === "heading") {
      const lines = nodeText(node)
        .split("\n")
        .map((text, index) => ({ text: text.trim(), line: line + index }));
      if (parent) parent.lines.push(...lines);
      else if (node.type === "paragraph") blocks.push({ type: "prose", lines, code: [] });
      else blocks.push({ type: "heading", depth: node.depth, lines, code: [] });
    } else if (node.type === "table") {
      blocks.push(toTableBlock(node));
    } else if (node.type === "code") {
      const last = node.position?.end.line ?? line;
      const isClosed = last > line && /^[\s>]*(`{3,}|~{3,})\s*$/.test(sourceLines[last - 1] ?? "");
      if (!isClosed && !parent) {
        const message = "This code fence is never closed, so no rule below it is read. Close it.";
        blocks.push({ type: "markup-error", message, line });
      }
      const above = blocks.at(-1);
      const isBelowProse = above?.type === "prose" || above?.type === "heading";
      (parent ?? (isBelowProse ? above : undefined))?.code.push(node.value);
    } else if (node.type === "html") {
      blocks.push(...findHtmlErrors(node.value, line));
    } else if ("children" in node) {
      for (const child of node.children) visit(child, parent);
    }
  }
  const conflict = sourceLines.findIndex((text) => text.startsWith("<<<<<<< "));
  if (conflict >= 0) {
    const message = "This is an unresolved merge conflict. Resolve it.";
    blocks.push({ type: "markup-error", message, line: conflict + 1 });
  }
  for (const node of parseMarkdown(sourceLines)) visit(node);
  return blocks;
}

/**
 * The innermost open item that is indented by at most `indent`. Markdown requires three spaces
 * under "1." and four under "10.", and people type two.
 */
function findParentItem(previous: Block | undefined, indent: number): Item | undefined {
  if (previous?.type !== "item" || indent < previous.indent) return undefined;
  return findParentItem(previous.children.at(-1), indent) ?? previous;
}

function findHtmlErrors(html: string, line: number): MarkupError[] {
  const visible = html.replace(/<!--[\s\S]*?-->/g, (comment) => comment.replace(/[^\n]/g, ""));
  if (visible.includes("<!--")) {
    const message = 'This comment is never closed, so no rule below it is read. End it with "-->".';
    return [{ type: "markup-error", message, line }];
  }
  const hidden = visible.split("\n").findIndex((text) => /^\s*([-*+]|\d+[.)])\s|<li\b/.test(text));
  const message =
    "This item is inside HTML, where it is not read. Put a blank line above the list.";
  return hidden < 0 ? [] : [{ type: "markup-error", message, line: line + hidden }];
}

function toTableBlock(table: Table): TableBlock {
  const rows = table.children.map((row) => ({
    cells: row.children.map((cell) => nodeText(cell).replaceAll("\\|", "|").trim()),
    line: startLine(row),
  }));
  return { type: "table", rows };
}

function nodeText(node: { children: Nodes[] }): string {
  return node.children
    .map((child) => (child.type === "text" ? child.value : "\n"))
    .join("")
    .replace(CODE_SPAN_OR_COMMENT, (found, ticks) => (ticks ? found : ""));
}

function startLine(node: Nodes): number {
  return node.position?.start.line ?? 1;
}
