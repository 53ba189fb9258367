import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { framePart } from "../../../src/kinds/keep-in-view/anchor.ts";
import { openTranscript } from "../../../src/platforms/find-transcripts.ts";
import { auditCompactions } from "../../../src/reports/audit/compactions.ts";
import { auditFigures } from "../../../src/reports/audit/figures.ts";
import { lines } from "../../support/transcript-lines.ts";

const RULE = "Every export carries the code word MARIGOLD.";
const { prompt, answer, compaction, hook } = lines;

function audit(...session) {
  const folder = mkdtempSync(join(tmpdir(), "abp-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "t.jsonl"), session.join(""));
  return auditCompactions([openTranscript(join(folder, "t.jsonl"))], [{ id: "1", text: RULE }]);
}

const attached = (attachment) => `${JSON.stringify({ type: "attachment", attachment })}\n`;
const loaded = attached({ type: "instructions", files: [{ content: RULE }] });
const summary = (text) => lines.user(text, { isCompactSummary: true });
const policy = { name: "ABP.md", version: null, hash: "abcdef", digest: "abcdef01" };
const part = (number, text) => framePart(policy, text, number, 2);
const said = answer(RULE);
const keeping = compaction({
  trigger: "auto",
  preservedMessages: { uuids: [JSON.parse(said).uuid] },
});
const old = prompt("Go on.", { version: "2.1.100" });

test.each([
  ["in the summary", [compaction(), summary(RULE), answer()], "summary"],
  ["paraphrased", [compaction(), summary("Exports carry MARIGOLD."), answer()], "lost"],
  ["in an instruction file", [compaction(), prompt(), loaded, answer()], "disk"],
  [
    "in a scoped rule",
    [compaction(), attached({ type: "nested_memory", content: { content: RULE } }), answer()],
    "disk",
  ],
  [
    "in a file that was read again",
    [compaction(), attached({ type: "file", content: { file: { content: RULE } } }), answer()],
    "disk",
  ],
  [
    "loaded and added by a hook only before the compaction",
    [loaded, hook(RULE), compaction(), answer()],
    "lost",
  ],
  [
    "split across parts",
    [compaction(), hook([part(2, RULE.slice(13)), part(1, RULE.slice(0, 13))]), answer()],
    "re-anchor",
  ],
  [
    "added by a hook after the model replied",
    [compaction(), answer(), prompt(), hook(RULE), answer()],
    "late",
  ],
  ["in a message that was kept", [said, keeping, answer()], "recent"],
  ["in a message that was not kept", [said, compaction(), answer()], "lost"],
  ["missing where the session ends", [compaction()], "unknown"],
  ["missing on a release that records no files", [old, compaction(), answer()], "unknown"],
  [
    "missing on such a release, resumed on a newer",
    [old, compaction(), answer(), prompt(), answer()],
    "unknown",
  ],
  ["in a summary with no compaction record", [summary(RULE), answer()], "summary"],
])("a rule %s", (_, session, survival) => {
  const [{ rules, cannotTell }] = audit(prompt(), ...session);
  expect(rules[0].fate).toBe(survival);
  expect(cannotTell !== null).toBe(survival === "unknown");
});

test("each compaction is judged only by what followed it", () => {
  const compactions = audit(prompt(), compaction(), answer(), compaction(), hook(RULE), answer());
  expect(compactions.map(({ rules }) => rules[0].fate)).toEqual(["lost", "re-anchor"]);
  expect(auditFigures(compactions).headline).toBe("1 of 2 compactions lost a rule");
});

test("a figure that the transcript lacks is null or a marked estimate, and no rule is reported as kept", () => {
  const compactions = audit(old, compaction({ trigger: "manual", preTokens: 12000 }), answer());
  expect(compactions[0]).toMatchObject({
    tokensAfter: null,
    shareKept: null,
    tokensAtNextReply: 1200,
  });
  const { rows, headline } = auditFigures(compactions);
  expect(rows[1].slice(2)).toEqual(["manual", "12,000", "~1,200", "~10.0%", "?"]);
  expect(headline).toContain("cannot tell");
});
