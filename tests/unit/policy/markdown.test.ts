import * as fc from "fast-check";
import { expect, test } from "vitest";
import { parseMarkdown } from "../../../src/policy/markdown.ts";

const LINES = [
  "",
  "",
  "- a",
  "1. a",
  "10. a",
  " - a",
  "  - b",
  "   - b",
  "    - c",
  "text",
  "  text",
  "# h",
  "---",
  "```",
  "  ```",
  "<!--",
  "-->",
  "> - q",
  "|a|b|",
  "|-|-|",
];

function summarize({ type, value, position, children }) {
  const end = type === "code" ? position.end.line : undefined;
  return [type, value, position?.start.line, position?.start.column, end, children?.map(summarize)];
}

test("a text that is parsed in windows gives the nodes of the whole", () => {
  const texts = fc.array(fc.constantFrom(...LINES), { minLength: 10, maxLength: 30 });
  fc.assert(
    fc.property(texts, (lines) => {
      const parse = (size) => parseMarkdown(lines, size).map(summarize);
      expect(parse(3)).toEqual(parse(lines.length));
    }),
    { numRuns: 300, seed: 1 },
  );
});
