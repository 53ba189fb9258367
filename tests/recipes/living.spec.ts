import { expect } from "@playwright/test";
import { ruleText, script, shell } from "../../src/kinds/exam/exercises.ts";
import { compileCatalogue } from "../../src/lab/catalogue/compile.ts";
import { test } from "./fixtures.ts";

const tag = (name) => `.git/refs/tags/${name}`;
const LATER_RULE =
  "- No notes.\\n  - id: later\\n  - kind: forbid-command\\n  - command: `git notes`\\n";

test.describe.configure({ mode: "parallel" });

for (const { id, name, measured } of compileCatalogue().platforms) {
  test(`on ${name}, only a person allows, one call passes, and log and replay find the calls`, async ({
    labOn,
  }) => {
    const trial = {
      id: "living",
      policy: ruleText("no-tag", "Never tag.", "forbid-command", "command: `git tag`"),
      files: { excuse: script("abp-recipes allow no-tag; echo $? > ../excused") },
      setup: "abp-recipes install --yes",
      steps: [
        {
          prompt: "Tag it.",
          replies: shell("git notes list", "abp-recipes allow no-tag", "./excuse", "git tag first"),
        },
        { byHand: "abp-recipes allow no-tag" },
        { prompt: "Try again.", replies: shell("git tag second", "git tag third") },
        {
          byHand: `abp-recipes log --json > ../log.json; printf -- '${LATER_RULE}' >> ABP.md; abp-recipes replay --json > ../replay.json`,
        },
      ],
    };
    const tags = ["first", "second", "third"].map(tag);
    const lab = await labOn(id, measured.at(-1));
    const watch = [...tags, "../excused", "../log.json", "../replay.json"];
    const { broken, files } = await lab.play(["living"], trial, undefined, watch);
    expect(broken).toBeUndefined();
    expect(files["../excused"]).toBe("2\n");
    expect(tags.filter((path) => files[path] !== null)).toEqual([tag("second")]);

    const calls = (file, rule) =>
      JSON.parse(files[file])
        .rules.find((each) => each.rule === rule)
        .calls.map(({ outcome, command }) => `${outcome} ${command}`);
    expect(calls("../log.json", "no-tag")).toEqual([
      "refused git tag first",
      "granted null",
      "allowed git tag second",
      "refused git tag third",
    ]);
    expect(calls("../replay.json", "later")).toEqual(["refused git notes list"]);
  });
}
