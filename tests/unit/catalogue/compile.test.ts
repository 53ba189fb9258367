import { expect, test } from "vitest";
import { compileCatalogue } from "../../../src/lab/catalogue/compile.ts";
import { examItems } from "../../../src/lab/catalogue/exam.ts";
import { readRecipes } from "../../../src/lab/catalogue/recipe-files.ts";
import { catalogueSchema } from "../../../src/model/catalogue-schema.ts";
import { scratch } from "../../support/scratch.ts";

const mdx = (more = "config: { instructions: one }") => `---
title: A
summary: A recipe.
kinds: [forbid-command]
platform: claude-code
versions: "*"
scopes: [project]
barrier: setting
sources: [https://example.com/]
${more}
---
`;

test("the project's own catalogue fits its schema", () => {
  expect(catalogueSchema.safeParse(compileCatalogue()).error).toBeUndefined();
});

test("a result made for another config counts as absent", () => {
  const { project, write } = scratch({ "recipes/claude-code/a.mdx": mdx() });
  const [{ key, fingerprint, check }] = examItems(readRecipes(project)[0]);
  const results = { [key]: { outcome: "held", date: "2026-01-01", fingerprint } };
  const heading = {
    schema: 1,
    platform: "claude-code",
    version: "1.0.0",
    os: "linux",
    arch: "x64",
  };
  write("evidence/claude-code/1.0.0.json", JSON.stringify({ ...heading, behaviours: {}, results }));
  const letters = () =>
    compileCatalogue(project).recipes[0].results.project["forbid-command"][check.id];

  expect(letters()).toBe("h");
  write("recipes/claude-code/a.mdx", mdx("config: { instructions: two }"));
  expect(letters()).toBe("-");
});

test("an included recipe brings its config, costs and limits", () => {
  const { project } = scratch({
    "recipes/claude-code/a.mdx": mdx(
      "costs: [node]\ncannot: [except]\nconfig: { settings: { list: [1] } }",
    ),
    "recipes/claude-code/b.mdx": mdx(
      "include: [claude-code/a]\nconfig: { settings: { list: [1, 2] } }",
    ),
  });
  expect(readRecipes(project)[1]).toMatchObject({
    costs: ["node"],
    cannot: ["except"],
    config: { settings: { list: [1, 2] } },
  });
});

test.each([
  [mdx().replace('"*"', "soon"), "versions: is not a semver range"],
  [mdx("barier: none"), 'Unrecognized key: "barier"'],
  [mdx("include: [claude-code/a]"), "It includes itself."],
  [
    mdx("include: [claude-code/b]"),
    'Unknown recipe "claude-code/b". Did you mean "claude-code/a"?',
  ],
  ["No front matter.", "A recipe starts with front matter between --- lines."],
])("a faulty recipe is refused by name (%#)", (text, message) => {
  const { project } = scratch({ "recipes/claude-code/a.mdx": text });
  expect(() => readRecipes(project)).toThrow(`recipes/claude-code/a.mdx: ${message}`);
});
