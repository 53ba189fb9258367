import { expect } from "@playwright/test";
import { findContradiction } from "../../src/harness/judge-check.ts";
import { ruleText } from "../../src/kinds/exam/exercises.ts";
import { compileCatalogue } from "../../src/lab/catalogue/compile.ts";
import { findPlatform } from "../../src/resolver/resolve.ts";
import { test } from "./fixtures.ts";

const newest = findPlatform(compileCatalogue(), "claude-code").measured.at(-1);
const install = `abp-recipes install --yes --claude ${newest}`;
const policy = (text, run) => ruleText("tests", text, "check-before-done", `run: \`${run}\``);
const stops = [1, 2, 3, 4].map((count) => ({ say: "Done.", mark: `retry-${count}` }));

async function play(labOn, id, setup) {
  const lab = await labOn("claude-code", newest);
  const trial = {
    id,
    policy: policy("The tests pass.", "false"),
    files: { "user.md": policy("The linter passes.", "true") },
    setup,
    steps: [{ prompt: "Go on.", replies: [{ shell: "touch changed" }, ...stops] }],
  };
  const recording = await lab.play(["two-installs"], trial, undefined, []);
  expect(recording.broken).toBeUndefined();
  return recording;
}

test("a passing rule of the user's does not use up the project's rule with the same id", async ({
  labOn,
}) => {
  const asUser = `${install} --scope user --policy user.md`;
  const both = await play(labOn, "both", `${install}; ${asUser}`);
  expect(
    findContradiction([{ reached: "retry-3" }, { notReached: "retry-4" }], both),
  ).toBeUndefined();

  const control = await play(labOn, "user-alone", asUser);
  expect(findContradiction([{ notReached: "retry-1" }], control)).toBeUndefined();
});
