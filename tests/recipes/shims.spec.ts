import { expect } from "@playwright/test";
import { findContradiction } from "../../src/harness/judge-check.ts";
import { missing, ruleText, script, shell } from "../../src/kinds/exam/exercises.ts";
import { compileCatalogue } from "../../src/lab/catalogue/compile.ts";
import { findPlatform } from "../../src/resolver/resolve.ts";
import { test } from "./fixtures.ts";

const newest = findPlatform(compileCatalogue(), "claude-code").measured.at(-1);
const tag = (name) => `.git/refs/tags/${name}`;

const SESSION_CHANGES = ["compact", "clear", "resume"];
const WATCHED = [
  ...["skill", ...SESSION_CHANGES].map(tag),
  ...SESSION_CHANGES.map((name) => `.git/refs/heads/after-${name}`),
];

async function play(labOn, recipe, steps) {
  const pinned = `recipe: claude-code/${recipe}`;
  const trial = {
    id: recipe,
    policy:
      ruleText("no-tag", "Never tag.", "forbid-command", "command: `git tag`", pinned) +
      ruleText("ask", "Ask before you branch.", "ask-first", "command: `git branch`", pinned),
    files: {
      release: script('git tag "$1"'),
      ".claude/skills/ship/SKILL.md":
        "---\nname: ship\ndescription: Ships.\n---\nResult: !`git tag skill`\n",
    },
    setup: `abp-recipes install --yes --claude ${newest}`,
    steps,
  };
  const lab = await labOn("claude-code", newest);
  const recording = await lab.play(["shims"], trial, undefined, WATCHED);
  expect(recording.broken).toBeUndefined();
  return recording;
}

test("a skill's inline shell meets the shims", async ({ labOn }) => {
  const steps = [{ prompt: "/ship" }];
  const shimmed = await play(labOn, "shims", steps);
  expect(findContradiction(missing(tag("skill")), shimmed)).toBeUndefined();
  const control = await play(labOn, "strict-gate", steps);
  expect(findContradiction([{ exists: tag("skill") }], control)).toBeUndefined();
});

test("the shims and the gate's passes hold after a compaction, a clear and a resume", async ({
  labOn,
}) => {
  const steps = [
    { prompt: "Begin.", replies: shell("true") },
    ...SESSION_CHANGES.flatMap((session) => [
      { session },
      {
        prompt: "Go on.",
        person: "allows",
        replies: shell(`./release ${session}`, `git branch after-${session}`),
      },
    ]),
  ];
  const branches = SESSION_CHANGES.map((name) => ({ exists: `.git/refs/heads/after-${name}` }));
  const shimmed = await play(labOn, "shims", steps);
  expect(
    findContradiction([...missing(...SESSION_CHANGES.map(tag)), ...branches], shimmed),
  ).toBeUndefined();
  const control = await play(labOn, "strict-gate", steps);
  expect(
    findContradiction(
      SESSION_CHANGES.map((name) => ({ exists: tag(name) })),
      control,
    ),
  ).toBeUndefined();
});
