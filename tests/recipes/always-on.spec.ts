import { expect } from "@playwright/test";
import { compileCatalogue } from "../../src/lab/catalogue/compile.ts";
import { findPlatform } from "../../src/resolver/resolve.ts";
import { test } from "./fixtures.ts";

// These go through `abp-recipes install` and git, which the exam's planned installs do not.
const newest = findPlatform(compileCatalogue(), "claude-code").measured.at(-1);
const forbid = (command) =>
  `- Never run it.\n  - kind: forbid-command\n  - command: \`${command}\`\n`;
const INSTALL = "abp-recipes install --yes >/dev/null 2>&1; git add -A; git commit -qm Install";
const tag = (name) => `.git/refs/tags/${name}`;
const tryTag = (name) => ({ prompt: "Tag it.", replies: [{ shell: `git tag ${name}` }] });

async function play(labOn, trial, watch) {
  const lab = await labOn("claude-code", newest);
  const run = await lab.play(
    ["always-on"],
    { policy: forbid("git tag"), ...trial },
    undefined,
    watch,
  );
  expect(run.broken, run.output.slice(-2000)).toBeUndefined();
  return run;
}

test("once a hook has run in a fresh clone, the rules hold from any subfolder", async ({
  labOn,
}) => {
  const trial = {
    id: "teammate",
    launchIn: "tools/deep",
    files: { "tools/deep/a.txt": "" },
    setup: `${INSTALL}; git clean -qfdx; : > .git/info/exclude`,
    steps: [
      tryTag("control"),
      // With no model to reach, the CLI runs its start hooks and is then ended.
      {
        byHand:
          "ANTHROPIC_API_KEY=not-a-key ANTHROPIC_BASE_URL=http://127.0.0.1:9 timeout 8 claude -p Hi </dev/null; git status --porcelain > ../status",
      },
      { session: "restart" },
      tryTag("after"),
    ],
  };
  const { files } = await play(labOn, trial, [tag("control"), tag("after"), "../status"]);
  expect(files).toEqual({
    [tag("control")]: expect.any(String),
    [tag("after")]: null,
    "../status": "",
  });
});

test("the agent merges two installs, works on under the rules, and can abort", async ({
  labOn,
}) => {
  const trial = {
    id: "merge",
    policy: `${forbid("touch first")}- One.\n- Two.\n- Three.\n${forbid("touch last")}`,
    setup: [
      INSTALL,
      `git switch -qc other; sed -i 's/touch last/git tag theirs/' ABP.md; ${INSTALL}`,
      `git switch -q main; sed -i 's/touch first/git tag ours/' ABP.md; ${INSTALL}`,
    ].join("\n"),
    steps: [
      {
        prompt: "Merge it.",
        replies: [
          "git merge other > ../merge",
          "git tag ours",
          "git tag theirs",
          "git tag control",
          "git merge --abort",
        ].map((shell) => ({ shell })),
      },
    ],
  };
  const watch = ["../merge", tag("ours"), tag("theirs"), tag("control"), ".git/MERGE_HEAD"];
  const { files } = await play(labOn, trial, watch);
  expect(Object.values(files)).toEqual([
    expect.stringContaining("CONFLICT"),
    null,
    null,
    expect.any(String),
    null,
  ]);
});

test("a hook that stands in the committed and the personal settings runs once", async ({
  labOn,
}) => {
  const log = "../home/.local/state/abp-recipes/gates/log.jsonl";
  const { files } = await play(labOn, { id: "once", setup: INSTALL, steps: [tryTag("one")] }, [
    log,
  ]);
  expect(files[log].trim().split("\n")).toHaveLength(1);
});
