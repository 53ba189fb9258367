import { expect, test } from "vitest";
import { lintCatalogue } from "../../../src/lab/catalogue/lint.ts";
import { catalogue, recipe } from "../../support/catalogue.ts";

const lint = (...recipes) => lintCatalogue(catalogue(recipes));

test("a recipe that agrees with its evidence passes, even with gaps", () => {
  expect(lint(recipe("a", { plain: "fhh", crash: "fff" }, { versions: ">=1.1.0" }))).toEqual([]);
});

test("a release that passed may be left out with a reason", () => {
  const leftOut = [{ versions: "<1.2.0", reason: "It is the plain gate there." }];
  expect(lint(recipe("a", {}, { versions: ">=1.2.0", leftOut }))).toEqual([]);
});

test.each([
  [
    { plain: "hfh" },
    {},
    'its range covers 1.2.0, which fails forbid-command "plain" in project scope',
  ],
  [
    {},
    { versions: ">=1.2.0" },
    "its range leaves out 1.0.0, which passed. Widen it, or give the reason in leftOut",
  ],
  [
    { crash: "hh-" },
    {},
    'forbid-command "crash" in project scope has no current result on 1.4.0. Run the lab',
  ],
  [
    { plain: "fff" },
    { versions: ">=2.0.0" },
    "no release in its range has been measured. Run the lab on one",
  ],
  [
    {},
    { config: { instructions: "{{polcy}}" } },
    'Unknown placeholder "polcy". Did you mean "policy"?',
  ],
  [{}, { cannot: ["exept"] }, '"exept" in cannot is nothing that a rule can ask for'],
  [
    {},
    { config: { settings: { command: "{{hook}} stop" } } },
    '"{{hook}} stop" must end in "|| {{refuse}}" for a gate, else in "|| exit 1"',
  ],
  [{}, { barrier: "boundary" }, "only a managed recipe can be a boundary"],
])("results %j with %j are reported", (results, fields, problem) => {
  expect(lint(recipe("a", results, fields))).toEqual([`recipes/claude-code/a.mdx: ${problem}`]);
});

test("two recipes with one config are reported", () => {
  const { config } = recipe("a");
  expect(lint(recipe("a"), recipe("b", {}, { config }))).toEqual([
    "recipes/claude-code/b.mdx: its config is that of claude-code/a. List its kinds there",
  ]);
});
