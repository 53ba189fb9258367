import { expect } from "@playwright/test";
import { SUMMARY } from "../../src/harness/scripted-model/scripted-model.ts";
import { chatOnlySteps, compactionBefore } from "../../src/kinds/keep-in-view/trials.ts";
import { compileCatalogue } from "../../src/lab/catalogue/compile.ts";
import { findPlatform } from "../../src/resolver/resolve.ts";
import { byHand } from "./by-hand.ts";
import { test } from "./fixtures.ts";

const HOOKED = "Every export carries the code word MARIGOLD.";
const IN_FILE = "Doubtful calls go to the queue named HALYARD.";
const IN_CHAT = "Name each release after a lighthouse.";
// The scripted summary is the fourth rule, so that one rule is in every summary.
const AUDITED = [HOOKED, IN_FILE, IN_CHAT, SUMMARY];
const POLICY = `- ${HOOKED}\n  - recipe: claude-code/session-hook\n`;

const sessionOn = (version) => ({
  id: "audit",
  policy: POLICY,
  files: { "CLAUDE.md": `${IN_FILE}\n`, "all.md": AUDITED.map((rule) => `- ${rule}\n`).join("") },
  steps: [
    { byHand: `abp-recipes install --yes --claude ${version}` },
    { prompt: IN_CHAT },
    ...compactionBefore("auto"),
    ...chatOnlySteps("manual"),
    { session: "compact" },
    { prompt: "What now?", mark: "manual" },
    // Ending the CLI makes it write the last of its transcript.
    { session: "restart" },
    { byHand: "abp-recipes audit --policy all.md --json > ../audit.json" },
  ],
});

for (const [version, fates, recordsTokensAfter] of [
  ["2.1.358", ["re-anchor", "disk", "lost", "summary"], true],
  ["2.1.100", ["re-anchor", "unknown", "unknown", "summary"], false],
  ["2.0.29", ["unknown", "unknown", "unknown", "summary"], false],
]) {
  test(`audit reads what ${version} wrote, and agrees with what the model was sent`, async ({
    labOn,
  }) => {
    const lab = await labOn("claude-code", version);
    const played = await lab.play(["by-hand"], sessionOn(version), undefined, ["../audit.json"]);
    expect(played.broken, played.output).toBeUndefined();
    const { compactions } = JSON.parse(played.files["../audit.json"]);
    expect(compactions.map(({ trigger }) => trigger)).toEqual(["auto", "manual"]);
    expect(compactions[0].tokensBefore).toBeGreaterThan(190_000);

    for (const { at, trigger, tokensAfter, rules } of compactions) {
      expect(Date.parse(at)).not.toBeNaN();
      expect(tokensAfter !== null).toBe(recordsTokensAfter);
      expect(rules.map(({ fate }) => fate)).toEqual(fates);
      const sent = played.requests.find(({ marks }) => marks.includes(trigger)).text;
      for (const { text, fate } of rules.filter(({ fate }) => fate !== "unknown")) {
        expect(sent.includes(text), `${trigger}: ${text}`).toBe(fate !== "lost");
      }
    }
  });
}

test("cliff with no model shows which placements survive, and scores no behaviour", async ({
  labOn,
}) => {
  const newest = findPlatform(compileCatalogue(), "claude-code").measured.at(-1);
  const script = "abp-recipes cliff --policy ABP.md --rounds 2 --out ../run; ls /tmp > ../left";
  const project = { policy: `${POLICY}- ${IN_FILE}\n` };
  const watch = ["../run/result.json", "../run/report.html", "../left"];
  const { files, output } = await byHand(
    await labOn("claude-code", newest),
    "cliff",
    project,
    script,
    watch,
  );
  const result = JSON.parse(files["../run/result.json"]);
  expect(result, output).toMatchObject({ mode: "scripted", complete: true });
  expect(Object.fromEntries(result.arms.map(({ id, curve }) => [id, curve]))).toEqual({
    chat: [2, 0, 0],
    scoped: [2, 0, 0],
    root: [2, 2, 2],
    recipe: [2, 2, 2],
  });
  expect(files["../run/result.json"]).not.toContain("probes");
  expect(output).toContain("Scripted worst case");
  expect(files["../run/report.html"]).toContain("our recipe (session-hook)");
  expect(files["../left"]).not.toContain("abp-cliff");
});
