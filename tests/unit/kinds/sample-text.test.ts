import { expect, test } from "vitest";
import { textMatching } from "../../../src/kinds/exam/sample-text.ts";

test.each([
  ["\\.only\\(", ".only("],
  ["(?<![.\\w])exec\\(", "exec("],
  ["(?<=a)b", "ab"],
  ["(?!)", undefined],
])("the sample text for %s is %s", (pattern, text) => {
  expect(textMatching(pattern)).toBe(text);
});
