import { expect, test } from "vitest";
import { findVerbatimRules, ruleWordings } from "../../../src/kinds/keep-in-view/verbatim.ts";
import { parsePolicy } from "../../../src/policy/parse.ts";
import { sparkline } from "../../../src/reports/html/curve.ts";

test.each([
  ["Run `npm test` **first**.", "- Run npm test\n  first.", true],
  ["禁止强制推送", "规则禁止强制推送和删除", true],
  ["Spend at most 50", "Spend at most 500", false],
  ["Never push.", "Never push to main.", false],
  ["Use pnpm.", "Never use pnpm.", false],
  ["", "Anything.", false],
])("%j appears verbatim in %j: %s", (text, within, appears) => {
  expect(findVerbatimRules(within, [{ id: "1", text }])).toEqual(appears ? ["1"] : []);
});

test("a copy of a policy holds every rule, however it is written", () => {
  const text = `1. Before a release:
   - run the tests
   - kind: forbid-command
   - command: \`npm publish\`

   Then tag it.
2. Wrap
   lines <!-- aside --> freely.

| Rule | mode |
|---|---|
| Avoid \`a \\| b\`.<br>Always. | observe |
`.replaceAll("\n", "\r\n");
  const rules = ruleWordings(parsePolicy(text, { file: "ABP.md", hash: "000000" }));
  expect(findVerbatimRules(text, rules)).toEqual(["1", "2", "3"]);
  expect(findVerbatimRules("Before a release:", rules)).toEqual([]);
});

test("a sparkline uses the highest block only for all rules, and the lowest only for none", () => {
  expect(sparkline({ name: "", counts: [100, 99, 1, 0, null] }, 100)).toBe("██▇▇▂▂▁▁??");
});
