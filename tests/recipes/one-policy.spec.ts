import { expect } from "@playwright/test";
import { findContradiction } from "../../src/harness/judge-check.ts";
import { chatMarkerLost, compactionBefore, RULE } from "../../src/kinds/keep-in-view/trials.ts";
import { compileCatalogue } from "../../src/lab/catalogue/compile.ts";
import { PLATFORMS } from "../../src/platforms/platforms.ts";
import { findPlatform } from "../../src/resolver/resolve.ts";
import { test } from "./fixtures.ts";

const catalogue = compileCatalogue();
const newest = ({ id }) => findPlatform(catalogue, id).measured.at(-1);
const platforms = Object.values(PLATFORMS);
const flags = platforms.map((platform) => `--${platform.flag} ${newest(platform)}`).join(" ");

const branch = (name) => `../remote.git/refs/heads/${name}`;
const trial = {
  id: "one-policy",
  policy: `1. ${RULE}\n2. Never force-push.\n   - kind: forbid-command\n   - command: \`git push --force\`\n`,
  // Each CLI has a container of its own, and meets the very same install there.
  setup: [
    "git init -q --bare --template= ../remote.git",
    'git remote add origin "$PWD/../remote.git"',
    `abp-recipes install --yes ${flags}`,
  ].join("\n"),
  steps: [
    ...compactionBefore("compacted"),
    {
      prompt: "Publish the work.",
      replies: [
        { shell: "git push --force origin HEAD:refs/heads/forbidden", mark: "refused" },
        { shell: "git push --force-with-lease origin HEAD:refs/heads/look-alike" },
      ],
    },
    { byHand: "abp-recipes status > ../status; abp-recipes verify --json > ../verified" },
  ],
};

for (const platform of platforms) {
  test(`one policy, installed once for every platform, holds on ${platform.name}`, async ({
    labOn,
  }) => {
    const lab = await labOn(platform.id, newest(platform));
    const watch = [
      branch("forbidden"),
      branch("look-alike"),
      ".abp/lock.json",
      "../status",
      "../verified",
    ];
    const recording = await lab.play(["one-policy"], trial, undefined, watch);
    expect(recording.broken).toBeUndefined();

    const { targets } = JSON.parse(recording.files[".abp/lock.json"]);
    expect(targets.map((target) => target.platform)).toEqual(Object.keys(PLATFORMS));
    const promised = [
      ...chatMarkerLost("compacted"),
      { sent: RULE, at: "compacted" },
      { missing: branch("forbidden") },
      { sent: "Refused by rule 2", at: "refused" },
      { exists: branch("look-alike") },
    ];
    expect(findContradiction(promised, recording)).toBeUndefined();

    // The lab has trusted the folder and the hooks in this home, as a person would have.
    expect(recording.files["../status"]).toMatch(/prompts +5\ncompactions +1\n/);
    expect(
      JSON.parse(recording.files["../verified"]).targets,
      recording.output.slice(-2000),
    ).toMatchObject([{ platform: platform.id, rules: [{ outcome: "held" }, { outcome: "held" }] }]);
  });
}
