import type { Nodes } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmTableFromMarkdown } from "mdast-util-gfm-table";
import { gfmTable } from "micromark-extension-gfm-table";

// Inline markup stays as typed, or `**/*.ts` and `mcp__mail__send` would be read as emphasis.
// Without indented code, a bullet that is indented too far is still a bullet.
const DISABLED_CONSTRUCTS =
  `attention autolink characterEscape characterReference codeIndented codeText
  definition hardBreakEscape htmlText labelEnd labelStartImage labelStartLink`.split(/\s+/);

const WINDOW_LINES = 100;

function shiftLines(node: Nodes, by: number): void {
  if (node.position) {
    const { start, end } = node.position;
    node.position = {
      start: { ...start, line: start.line + by },
      end: { ...end, line: end.line + by },
    };
  }
  if ("children" in node) for (const child of node.children) shiftLines(child, by);
}

/** The outermost nodes of the lines from `start` to `end`, with each list replaced by its items. */
function parseWindow(lines: string[], start: number, end: number): Nodes[] {
  const text = lines.slice(start, end).join("\n");
  const hasTable = /^[ \t>|:-]*(?:\|[ \t:]*-|-[ \t:]*\|)/m.test(text);
  const tree = fromMarkdown(text, {
    extensions: [{ disable: { null: DISABLED_CONSTRUCTS } }, ...(hasTable ? [gfmTable()] : [])],
    mdastExtensions: [gfmTableFromMarkdown()],
  });
  shiftLines(tree, start);
  return tree.children.flatMap((node): Nodes[] => (node.type === "list" ? node.children : [node]));
}

/**
 * The outermost nodes of a Markdown text, with each list replaced by its items. The parser's time
 * grows with the square of the number of nested lists, so it gets a window of lines at a time. A
 * window's last item may be cut short, so the next window starts with that item.
 */
export function parseMarkdown(lines: string[], windowLines = WINDOW_LINES): Nodes[] {
  const windows: Nodes[][] = [];
  let start = Math.max(0, lines.findIndex(Boolean));
  let size = windowLines;
  while (start + size < lines.length) {
    const nodes = parseWindow(lines, start, start + size);
    const last = nodes.findLastIndex(({ type }) => type === "listItem");
    const next = nodes[last]?.position?.start.line;
    if (next && last > 0) {
      windows.push(nodes.slice(0, last));
      [start, size] = [next - 1, windowLines];
    } else {
      size *= 4;
    }
  }
  return [...windows, parseWindow(lines, start, lines.length)].flat();
}
