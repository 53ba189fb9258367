import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { partsNeeded, splitIntoParts } from "../../../src/kinds/keep-in-view/parts.ts";
import { LONG_RULES } from "../../../src/kinds/keep-in-view/trials.ts";
import { isOlder } from "../../../src/system/compare-versions.ts";
import { anchoredSession } from "../../support/anchored-session.ts";
import { lines } from "../../support/transcript-lines.ts";

const POLICY = "---\nversion: 0.10\n---\n1. Say MARIGOLD.\n";
const LONG = LONG_RULES.map((rule) => `- ${rule}\n`).join("");

describe("parts", () => {
  it("join to the same text, split no character, and leave room to grow by a quarter", async () => {
    const run = fc.tuple(fc.constantFrom("a", "word ", "line\r\n", "🐤"), fc.nat(4000));
    await fc.assert(
      fc.property(fc.array(run, { maxLength: 8 }), (runs) => {
        const text = runs.map(([piece, count]) => piece.repeat(count)).join("");
        const parts = splitIntoParts(text, 10_000);
        expect(parts.join("")).toBe(text);
        expect(parts.every((part) => part.isWellFormed() && part.length < 9000)).toBe(true);
        expect(parts.length).toBeLessThanOrEqual(
          partsNeeded(text.slice(0, Math.ceil(text.length * 0.8)), 10_000),
        );
      }),
      { seed: 1 },
    );
  });

  it("are one where output is not capped", () => {
    expect([partsNeeded(LONG, null), splitIntoParts(LONG, null)]).toEqual([1, [LONG]]);
  });
});

describe("a re-anchor", () => {
  it("gives version and hash, and reads as a continuation", async () => {
    const session = anchoredSession(POLICY);
    const [{ context, notice }] = await session.start("compact");
    expect(context).toContain(`[ABP policy ABP.md v0.10 #${session.policy.hash}, part 1 of 1]`);
    expect(context).toContain(`Carry on with the current task.\n${POLICY}`);
    expect(notice).toBeUndefined();
  });

  it("keeps every hook under the cap, with every warning at once", async () => {
    const session = anchoredSession(POLICY);
    writeFileSync(session.policyFile, "x".repeat(30_000));
    const reply = await session.run("session", { source: "compact" }, { cliVersion: "2.1.1" });
    expect(reply.notice.split("\n")).toHaveLength(3);
    expect(reply.context.length).toBeLessThanOrEqual(10_000);
  });

  it("carries a long policy whole, to a subagent too", async () => {
    const session = anchoredSession(LONG);
    const replies = await session.start("startup");
    const text = replies.map((reply) => reply.context).join("");
    expect(LONG_RULES.filter((rule) => !text.includes(rule))).toEqual([]);
    expect(await session.run("subagent", { agent: "a" }, { part: 2 })).toEqual({
      context: replies[1].context,
    });
  });

  it("is not repeated on resume, unless a compaction or an edit made it stale", async () => {
    const session = anchoredSession(POLICY);
    await session.start("startup");
    expect(await session.start("resume")).toEqual([{}]);
    session.record(lines.compaction());
    expect((await session.start("resume"))[0].context).toContain("MARIGOLD");
    writeFileSync(session.policyFile, "- Say DAHLIA.\n");
    expect((await session.start("resume"))[0].context).toContain("DAHLIA");
  });

  it("that was missed is sent with a later prompt", async () => {
    const session = anchoredSession(POLICY);
    await session.start("startup");
    session.record(lines.compaction());
    const hasPolicy = async () => (await session.prompt()).context.includes("MARIGOLD");
    expect([await hasPolicy(), await hasPolicy(), await hasPolicy()]).toEqual([false, true, false]);
  });

  it("does not need the state folder", async () => {
    const session = anchoredSession(POLICY);
    writeFileSync(session.state, "a file stands in its place");
    expect((await session.start("compact"))[0].context).toContain("MARIGOLD");
    expect((await session.prompt()).context).toContain("1 re-anchor for 1 compaction.");
  });

  it("comes with the next prompt, and only that one, when the recipe asks", async () => {
    const session = anchoredSession(POLICY, { options: { reanchor: "next-prompt" } });
    const hasPolicy = async () => (await session.prompt()).context.includes("MARIGOLD");
    expect([await hasPolicy(), await hasPolicy()]).toEqual([true, false]);
    session.record(lines.compaction());
    expect([await hasPolicy(), await hasPolicy()]).toEqual([true, false]);
  });
});

describe("the line on each prompt", () => {
  it("counts only the compactions after which every part arrived", async () => {
    const session = anchoredSession(LONG);
    const [first] = await session.start("compact");
    session.record(lines.compaction(), lines.hook(first.context), lines.hook(first.context));
    expect(await session.prompt()).toEqual({
      context: `[ABP policy ABP.md #${session.policy.hash}] In force. 1 re-anchor for 2 compactions.`,
    });
  });

  it("claims no count where the CLI records no hook text", async () => {
    const session = anchoredSession(POLICY);
    session.record(lines.compaction());
    expect((await session.prompt()).context).toContain("No re-anchor on record for 1 compaction.");
  });
});

describe("drift", () => {
  it("hands over an edited policy at once, and tells the model always and the person once", async () => {
    const session = anchoredSession(POLICY);
    await session.start("startup");
    writeFileSync(session.policyFile, "---\r\nVersion: '0.20'\r\n---\r\n1. Say DAHLIA.\r\n");
    const warning =
      "ABP.md was edited after install. Its new text applies, but the gates still enforce the old rules. A person must run `abp-recipes install`.";
    const [first, second] = [await session.prompt(), await session.prompt()];
    expect(first.context).toMatch(/ v0\.20 #.*DAHLIA/s);
    expect([first.notice, second.notice]).toEqual([`abp-recipes: ${warning}`, undefined]);
    expect(second.context).toContain(warning);
    expect(second.context).not.toContain("DAHLIA");
    expect((await session.start("compact"))[0].context).toContain("DAHLIA");
  });

  it("does not count a change of line endings as an edit", async () => {
    const session = anchoredSession(POLICY);
    writeFileSync(session.policyFile, POLICY.replaceAll("\n", "\r\n"));
    expect((await session.start("startup"))[0].notice).toBeUndefined();
  });

  it("warns the model and the person when the policy outgrows its hooks", async () => {
    const session = anchoredSession(POLICY);
    writeFileSync(session.policyFile, LONG);
    const [{ context, notice }] = await session.start("compact");
    for (const text of [context, notice])
      expect(text).toContain("only 1 of its 4 parts can be shown");
    expect((await session.prompt()).context).toContain("0 re-anchors for 1 compaction");
  });

  it("warns the model and the person when the policy is gone, unless the install has a copy", async () => {
    const session = anchoredSession(POLICY);
    mkdirSync(join(session.folder, ".abp"));
    renameSync(session.policyFile, join(session.folder, ".abp/ABP.md"));
    expect((await session.start("compact"))[0].context).toContain("MARIGOLD");
    rmSync(join(session.folder, ".abp/ABP.md"));
    for (const reply of [(await session.start("compact"))[0], await session.prompt()]) {
      expect(reply.context).toMatch(/^ABP.md is missing.*abp-recipes restore/);
      expect(reply.notice).toBe(`abp-recipes: ${reply.context}`);
    }
  });

  it("warns of an older CLI, using the transcript once this run has written to it", async () => {
    const session = anchoredSession(POLICY, { version: "2.2.0" });
    session.record(lines.prompt());
    await session.start("resume");
    expect((await session.prompt()).notice).toBeUndefined();
    expect((await session.prompt()).notice).toContain(
      "This CLI is 2.1.358, but the rules were installed for 2.2.0",
    );
  });

  it.each([
    ["2.1.99", "2.1.100", true],
    ["2.1.100", "2.1.100", false],
    ["3.0.0", "2.1.100", false],
    ["nightly", "2.1.100", false],
  ])("compares %s with %s by number", (version, than, older) => {
    expect(isOlder(version, than)).toBe(older);
  });
});

describe("two scopes", () => {
  const user = { installFolder: "/home/.abp/user" };
  const whichReply = async (session, job, input, ...scopes) => {
    const replies = [];
    for (const scope of scopes) replies.push(await session.run(job, input, scope));
    return replies.map((reply) => reply.context !== undefined);
  };

  it.each(["session", "prompt", "subagent"])(
    "give output only once at each %s event",
    async (job) => {
      const session = anchoredSession(POLICY);
      const input = { source: "compact", agent: job === "subagent" ? "a" : undefined };
      expect(await whichReply(session, job, input, {}, user)).toEqual([true, false]);
      expect(await whichReply(session, job, input, user, {})).toEqual([true, false]);
    },
  );

  it("give output every time when only one of them still runs", async () => {
    const session = anchoredSession(POLICY);
    await whichReply(session, "session", { source: "compact" }, {}, user);
    expect(await whichReply(session, "session", { source: "compact" }, user, user)).toEqual([
      true,
      true,
    ]);
  });

  it("ignore a claim from another turn, however fresh", async () => {
    const session = anchoredSession(POLICY);
    await session.run("session", { source: "compact", turn: "1" });
    expect(
      await whichReply(session, "session", { source: "compact", turn: "2" }, user, {}),
    ).toEqual([true, false]);
  });

  it("ignore an old claim", async () => {
    const session = anchoredSession(POLICY);
    await session.run("session", { source: "compact" });
    vi.setSystemTime(Date.now() + 60_000);
    onTestFinished(() => vi.useRealTimers());
    expect(await whichReply(session, "session", { source: "compact" }, user)).toEqual([true]);
  });

  it("both give output when their policies differ, or for different subagents", async () => {
    const session = anchoredSession(POLICY);
    const policyFile = join(session.folder, "mine.md");
    writeFileSync(policyFile, "- Say DAHLIA.\n");
    expect(await whichReply(session, "session", {}, {}, { ...user, policyFile })).toEqual([
      true,
      true,
    ]);
    await session.run("subagent", { agent: "a" });
    expect(await whichReply(session, "subagent", { agent: "b" }, user)).toEqual([true]);
  });
});

describe("style: index", () => {
  const FRONT = "---\nstyle: index\nnote: TASK.md\n---\nBackground.\n\n";

  it("gives a line for each rule, then the note's first lines", async () => {
    const session = anchoredSession(
      `${FRONT}1. Test first.\n   - see: docs/tests.md\n2. Be brief.\n`,
    );
    writeFileSync(join(session.folder, "TASK.md"), "one\r\n\r\ntwo\r\nthree\r\nfour\r\n");
    const [{ context }] = await session.start("compact");
    expect(context.split("\n").slice(1)).toEqual([
      "1. Test first. (see docs/tests.md)",
      "2. Be brief.",
      "Current task: one",
      "  two",
      "  three",
    ]);
  });

  it("stays within 20 lines, and says what it left out", async () => {
    const session = anchoredSession(FRONT + LONG);
    writeFileSync(join(session.folder, "TASK.md"), "one\ntwo\n");
    const index = (await session.start("compact"))[0].context.split("\n");
    expect(index).toHaveLength(20);
    expect(index.slice(-2)).toEqual(["And 133 more rules: read ABP.md.", "Current task: one"]);
  });

  it("is replaced by the full text after an edit", async () => {
    const session = anchoredSession(`${FRONT}1. Say MARIGOLD.\n`);
    writeFileSync(session.policyFile, `${FRONT}1. Say DAHLIA.\n`);
    const [{ context }] = await session.start("compact");
    expect([context.includes("DAHLIA"), context.includes("MARIGOLD")]).toEqual([true, false]);
  });
});
