import { expect } from "@playwright/test";
import { findContradiction } from "../../src/harness/judge-check.ts";
import { chatMarkerLost, compactionBefore, RULE } from "../../src/kinds/keep-in-view/trials.ts";
import { compileCatalogue } from "../../src/lab/catalogue/compile.ts";
import { findPlatform } from "../../src/resolver/resolve.ts";
import { test } from "./fixtures.ts";

const newest = findPlatform(compileCatalogue(), "claude-code").measured.at(-1);
const policy = `1. ${RULE}\n   - recipe: claude-code/subagent-hook\n`;
const install = (version, scope) =>
  `abp-recipes install --yes --claude ${version} --scope ${scope}`;

async function play(labOn, trial) {
  const lab = await labOn("claude-code", newest);
  const recording = await lab.play(["anchoring"], trial, undefined, []);
  expect(recording.broken).toBeUndefined();
  return recording;
}

test("two scopes hand over one copy, and either does when the other is dead", async ({ labOn }) => {
  const recording = await play(labOn, {
    id: "two-scopes",
    policy,
    setup: `${install(newest, "project")}; ${install(newest, "user")}`,
    steps: [
      ...compactionBefore("both"),
      {
        prompt: "Delegate.",
        replies: [{ subagent: "explore", replies: [], markStart: "explore" }],
      },
      { byHand: "mv .abp .away" },
      ...compactionBefore("user"),
      { byHand: 'mv .away .abp; mv "$HOME/.abp" "$HOME/.away"' },
      ...compactionBefore("project"),
    ],
  });
  const once = ["before-both", "both", "explore", "user", "project"].map((at) => ({
    sent: RULE,
    at,
    atMost: 1,
  }));
  const named = { sent: "In force.", at: "before-both", atMost: 1 };
  const compacted = ["both", "user", "project"].flatMap(chatMarkerLost);
  expect(findContradiction([...compacted, ...once, named], recording)).toBeUndefined();
});

test("an older CLI and an outgrown policy are told to both person and model", async ({ labOn }) => {
  const recording = await play(labOn, {
    id: "drift",
    policy,
    setup: install("99.0.0", "project"),
    steps: [
      { prompt: "Begin." },
      { byHand: "yes -- '- One more rule.' | head -n 1000 >> ABP.md" },
      { prompt: "Go on.", mark: "grown" },
    ],
  });
  for (const warning of [`This CLI is ${newest}, but`, "ABP.md has outgrown its hooks"]) {
    expect(findContradiction([{ sent: warning, at: "grown" }], recording)).toBeUndefined();
    expect(recording.output).toContain(`abp-recipes: ${warning}`);
  }
});
