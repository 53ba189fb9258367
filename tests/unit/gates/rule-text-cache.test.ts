import { expect, test } from "vitest";
import { parseRuleText } from "../../../src/shell/pattern.ts";

const parseIn = (cwd) =>
  parseRuleText("git push --force", { cwd, home: "/home", projectRoot: "/project" });

test("a rule's text is parsed once in a folder, and not kept for every folder ever seen", () => {
  const first = parseIn("/project");
  expect(parseIn("/project")).toBe(first);
  for (let index = 0; index < 100; index++) parseIn(`/project/${index}`);
  expect(parseIn("/project")).not.toBe(first);
  expect(parseIn("/project")).toEqual(first);
});
