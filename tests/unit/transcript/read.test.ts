import { writeFileSync } from "node:fs";
import { describe, expect, it, vi } from "vitest";
import { TALLY } from "../../../src/kinds/canary/tally.ts";
import { claudeCodeTranscript as format } from "../../../src/platforms/claude-code/transcript.ts";
import { foldTranscript } from "../../../src/transcript/cached-fold.ts";
import { readRecords } from "../../../src/transcript/read.ts";
import { anchoredSession } from "../../support/anchored-session.ts";
import { lines } from "../../support/transcript-lines.ts";

function writeTranscript(...content) {
  const { transcript: file, record } = anchoredSession("- A rule.\n");
  record(...content);
  return { file, format, record };
}
const recordTypes = (...content) =>
  [...readRecords(writeTranscript(...content))].map(({ type }) => type);

describe("a Claude Code transcript", () => {
  it("gives a compaction's time, trigger and tokens, then its summary", () => {
    const at = "2026-01-02T03:04:05.000Z";
    expect([...readRecords(writeTranscript(lines.compaction()))]).toEqual([
      { type: "compaction", at, trigger: "auto", tokensBefore: 789144, tokensAfter: 12092 },
      { type: "summary", at, text: "The gist." },
    ]);
  });

  it("gives calls and their failures, but no result", () => {
    expect(
      recordTypes(
        lines.call("1", "Bash", { command: "ls" }),
        lines.result("1", '"is_error":true'),
        lines.call("2", "Bash", {}),
        lines.result("2", "no command", true),
      ),
    ).toEqual(["tool-call", "usage", "tool-call", "usage", "tool-failure"]);
  });

  it("does not count a built-in command, harness text or a subagent as a prompt", () => {
    expect(
      recordTypes(
        lines.user("<command-name>/compact</command-name>"),
        lines.user("<local-command-stdout>Compacted </local-command-stdout>"),
        lines.user("Caveat", { isMeta: true }),
        lines.user("Warmup", { isSidechain: true }),
      ),
    ).toEqual([]);
  });

  it("drops a line that was written twice", () => {
    const twice = lines.compaction();
    expect(recordTypes(twice, twice)).toEqual(["compaction", "summary"]);
  });

  it("skips unknown, malformed and enormous lines", () => {
    const odd = [
      '{"type":"new"}',
      "null",
      "[1]",
      "{",
      "",
      '{"type":"user","message":7}',
      '{"type":"assistant","message":{"content":[null]}}',
    ];
    const long = lines.answer("é".repeat(1 << 20));
    expect(
      recordTypes(`${odd.join("\r\n")}\n`, long, `${"x".repeat(17 << 20)}\n`, lines.cost(1)),
    ).toEqual(["answer", "usage", "cost"]);
  });
});

describe("the cached offset", () => {
  it("skips what was read before", () => {
    const transcript = writeTranscript(lines.prompt(), lines.prompt());
    foldTranscript(transcript, TALLY);
    transcript.record(lines.cost(1));
    const add = vi.fn(TALLY.add);
    expect(foldTranscript(transcript, { ...TALLY, add })).toMatchObject({
      prompts: 2,
      cost: { usd: 1 },
    });
    expect(add).toHaveBeenCalledOnce();
  });

  it("counts a partly written line once, when it is complete", () => {
    const line = lines.prompt();
    const transcript = writeTranscript();
    const counts = [line.slice(0, 40), line.slice(40, -1), "\n"].map((piece) => {
      transcript.record(piece);
      return foldTranscript(transcript, TALLY).prompts;
    });
    expect(counts).toEqual([0, 1, 1]);
  });

  it.each([1, 2, 3])("starts over when the file is replaced by one of %i lines", (count) => {
    const transcript = writeTranscript(lines.prompt(), lines.prompt(), lines.cost(1));
    foldTranscript(transcript, TALLY);
    writeFileSync(transcript.file, Array.from({ length: count }, () => lines.prompt()).join(""));
    const { prompts, cost } = foldTranscript(transcript, TALLY);
    expect([prompts, cost]).toEqual([count, undefined]);
  });
});
