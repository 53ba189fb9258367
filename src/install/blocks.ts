import { InputError } from "../system/errors.ts";
import { lineAt } from "../system/json-text.ts";

// A marker names the file that it was written for, because CLAUDE.md is often a link to AGENTS.md
// and one real file then holds two blocks.
const blockMarker = (edge: "begin" | "end", name: string): string =>
  `<!-- abp-recipes:${edge} ${name} -->`;

interface Span {
  start: number;
  end: number;
  body: string;
}

/** A block's text as it is stored and compared: LF line ends, and nothing that reads as a marker. */
export function blockBody(text: string): string {
  return text.replaceAll("\r\n", "\n").replaceAll("<!-- abp-recipes:", "<!-- abp-recipes ").trim();
}

/** Our block called `name` in a Markdown text. */
export function findBlock(text: string, name: string, file: string): Span | undefined {
  const [begin, end] = [blockMarker("begin", name), blockMarker("end", name)];
  const start = text.indexOf(begin);
  const stop = text.indexOf(end);
  if (start < 0 && stop < 0) return undefined;
  const body = text.slice(start + begin.length, stop);
  if (start < 0 || stop < start || body.includes(begin)) {
    throw new InputError(
      "This abp-recipes marker has lost its partner. Delete it and our text beside it.",
      { file, line: lineAt(text, start < 0 ? stop : start) },
    );
  }
  return { start, end: stop + end.length, body: blockBody(body) };
}

/** `text` with the block replaced in place, or appended if it is not there yet. */
export function withBlock(text: string, name: string, body: string, file: string): string {
  const lineEnd = text.includes("\r\n") ? "\r\n" : "\n";
  // The blank line keeps a Markdown formatter from taking the end marker into a list.
  const lines = [blockMarker("begin", name), "", ...body.split("\n"), "", blockMarker("end", name)];
  const block = lines.join(lineEnd);
  const found = findBlock(text, name, file);
  if (found) {
    const kept = found.body === body ? text.slice(found.start, found.end) : block;
    return text.slice(0, found.start) + kept + withoutBlock(text.slice(found.end), name, file);
  }
  if (!text) return block + lineEnd;
  // It goes before the final line end, so removal need not know whether there was one.
  const insertAt = text.replace(/\r?\n$/, "").length;
  return text.slice(0, insertAt) + lineEnd + lineEnd + block + text.slice(insertAt);
}

/** The inverse of `withBlock`. */
export function withoutBlock(text: string, name: string, file: string): string {
  const found = findBlock(text, name, file);
  if (!found) return text;
  const [above, below] = [text.slice(0, found.start), text.slice(found.end)];
  const rest = above
    ? above.replace(/(\r?\n){1,2}$/, "") + below
    : below.replace(/^(\r?\n){1,2}/, "");
  return withoutBlock(rest, name, file);
}
