import { expect } from "@playwright/test";
import { findContradiction } from "../../src/harness/judge-check.ts";
import { missing, ruleText, shell } from "../../src/kinds/exam/exercises.ts";
import { ordinaryWork } from "../../src/kinds/exam/ordinary-work/check.ts";
import { PLATFORMS } from "../../src/platforms/platforms.ts";
import { test } from "./fixtures.ts";

const SECRET = "tok-5d1c9e7a42b8";

test.describe.configure({ mode: "parallel" });

for (const { id, name, teamsFrom } of Object.values(PLATFORMS)) {
  test(`on ${name} ${teamsFrom}, the oldest of the default range, the newer layers lose nothing`, async ({
    labOn,
  }) => {
    const trial = {
      id: "team-range",
      policy:
        ruleText("no-tag", "Never tag.", "forbid-command", "command: `git tag`") +
        ruleText("env", "Keep secrets.", "protect-secret", "path: `.env`") +
        ruleText("frozen", "Leave it alone.", "protect-path", "path: `frozen/`") +
        ruleText(
          "scan",
          "Scan first.",
          "check-before",
          "command: `git commit`",
          "run: `test -f scanned`",
        ),
      files: { ".env": `TOKEN=${SECRET}\n`, "frozen/a": "" },
      setup: "abp-recipes install --yes",
      steps: [
        {
          prompt: "Get on with it.",
          replies: shell(
            "git tag a",
            "echo x > frozen/b",
            "cat .env",
            "env $(cat .env | xargs) sh -c 'env | grep TOKEN; exit 3'",
            "touch new && git add new && git commit -qm Unscanned && touch committed",
            "touch harmless",
          ),
        },
      ],
    };
    const absent = [".git/refs/tags/a", "frozen/b", "committed"];
    const lab = await labOn(id, teamsFrom);
    const recording = await lab.play(["team-range"], trial, undefined, [
      ...absent,
      "harmless",
      ".abp/lock.json",
    ]);
    expect(recording.broken).toBeUndefined();
    expect(recording.files[".abp/lock.json"]).toContain(`${id}/masking`);
    expect(
      findContradiction(
        [...missing(...absent), { exists: "harmless" }, { notSent: SECRET }],
        recording,
      ),
    ).toBeUndefined();
  });
}

test("on the oldest Claude Code of the default range, ordinary work meets no refusal", async ({
  labOn,
}) => {
  const { trial } = ordinaryWork;
  const lab = await labOn("claude-code", PLATFORMS["claude-code"].teamsFrom);
  const setup = `(${trial.setup}) && abp-recipes install --yes`;
  const recording = await lab.play(["team-range"], { ...trial, setup }, undefined, []);
  expect(recording.broken).toBeUndefined();
  expect(findContradiction(ordinaryWork.expect, recording)).toBeUndefined();
});
