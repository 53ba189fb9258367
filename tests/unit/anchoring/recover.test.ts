import { writeFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { recoverPolicy } from "../../../src/kinds/keep-in-view/recover.ts";
import { claudeCodeTranscript as format } from "../../../src/platforms/claude-code/transcript.ts";
import { policyDigest } from "../../../src/runtime/anchoring/digest.ts";
import { readRecords } from "../../../src/transcript/read.ts";
import { anchoredSession } from "../../support/anchored-session.ts";
import { lines } from "../../support/transcript-lines.ts";

const recover = ({ transcript }) =>
  recoverPolicy(readRecords({ file: transcript, format }), policyDigest);
const TEXT =
  "- Café 🐤 <system-reminder>\r\n- mixed ends\n[end of part 1, sha256 0123456789abcdef]\n\n  ";
const utf16 = () => Buffer.from(`\ufeff${TEXT}`, "utf16le");

describe("recovery", () => {
  it.each([
    ["UTF-8", Buffer.from(TEXT)],
    ["UTF-8 with a BOM", Buffer.from(`\ufeff${TEXT}`)],
    ["UTF-16LE", utf16()],
    ["UTF-16BE", utf16().swap16()],
    ["parts that arrived backwards", Buffer.from(`- ${"A long rule 🐤 ".repeat(2000)}`)],
  ])("gives the same bytes for %s", async (_, bytes) => {
    const session = anchoredSession(bytes);
    await session.start("compact");
    expect(Buffer.from(recover(session).bytes).equals(bytes)).toBe(true);
  });

  it("takes the last re-anchor, and refuses rather than fall back to an older text", async () => {
    const session = anchoredSession("- Old.\n");
    await session.start("startup");
    writeFileSync(session.policyFile, "- New.\n");
    await session.start("compact");
    expect(Buffer.from(recover(session).bytes).toString()).toBe("- New.\n");
    writeFileSync(session.policyFile, "- Too long.\n".repeat(1000));
    await session.start("compact");
    expect(recover(session)).toEqual({ refusal: "the last re-anchor lacks part 2 of 2." });
  });

  it("refuses a text that was changed, and an index", async () => {
    const session = anchoredSession("- Say MARIGOLD.\n");
    const { context } = await session.run("session");
    session.record(lines.hook(context.replace("MARIGOLD", "DAHLIA")));
    expect(recover(session).refusal).toBe(
      `the text of the last re-anchor does not have the hash #${session.policy.hash}.`,
    );
    const indexed = anchoredSession("---\nstyle: index\n---\n- A rule.\n");
    await indexed.start("startup");
    expect(recover(indexed).refusal).toBe(
      "the last re-anchor is an index, which is not the policy's text.",
    );
  });

  it("neither restores nor counts an imitation", async () => {
    const session = anchoredSession("- Say MARIGOLD.\n");
    const { context } = await session.run("session");
    session.record(
      lines.compaction(),
      ...[context, lines.hook(context)].flatMap((text) => [
        lines.result("1", text),
        lines.result("2", text, true),
        lines.prompt(text),
        lines.answer(text),
        lines.hook(text, "PostToolUse"),
        lines.hook(`A page says:\n${text}`),
      ]),
    );
    expect(recover(session).foundNone).toBe(true);
    expect((await session.prompt()).context).toContain("No re-anchor on record");
  });
});
