import { rmSync, writeFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { buildReport, reportText } from "../../../src/kinds/canary/report.ts";
import { parseRequestedReport } from "../../../src/kinds/canary/request.ts";
import { TALLY } from "../../../src/kinds/canary/tally.ts";
import { reportCard } from "../../../src/reports/status/card.ts";
import { anchoredSession } from "../../support/anchored-session.ts";
import { lines } from "../../support/transcript-lines.ts";

const policyWith = (...keys) =>
  `1. Say MARIGOLD.\n2. Report.\n${["kind: canary", ...keys].map((key) => `   - ${key}\n`).join("")}`;
const reportAt = async (session, prompt) =>
  parseRequestedReport((await session.prompt(prompt)).context);

describe("the report", () => {
  it("comes with every third prompt by default", async () => {
    const session = anchoredSession(policyWith());
    const due = [];
    for (let prompt = 1; prompt <= 7; prompt++) if (await reportAt(session)) due.push(prompt);
    expect(due).toEqual([3, 6]);
  });

  it("is computed from the transcript, and says how old the cost is", async () => {
    const session = anchoredSession(policyWith("every: 2"));
    await session.prompt();
    await session.start("compact");
    session.record(lines.answer("Done.", 45_200), lines.cost(1.574));
    expect((await reportAt(session)).split("\n")).toEqual([
      `ABP #${session.policy.hash}`,
      "prompts      2",
      "compactions  1",
      "re-anchors   1 of 1",
      "tokens kept  12k of 789k (1.5%)",
      "context      45k tokens",
      "cost         $1.57, 1 prompt ago",
      "misses       0",
    ]);
  });

  it("marks the figures that the CLI did not record", async () => {
    const session = anchoredSession(policyWith("every: 1"));
    session.record(lines.answer(), lines.compaction({ trigger: "auto", preTokens: 9000 }));
    expect(
      (await reportAt(session)).match(/^.*(?= not recorded)/gm).map((label) => label.trim()),
    ).toEqual(["re-anchors", "tokens kept", "context", "cost"]);
  });

  it("fits 41 columns and makes a well-formed card, whatever it holds", () => {
    const tally = { ...TALLY.start(), prompts: 1e15, cost: { usd: 1e12, atPrompt: 0 } };
    const policy = { name: "ABP.md", version: `<&>${"版".repeat(50)}`, hash: "a0d6d2" };
    const report = buildReport(policy, tally, [{ label: "x".repeat(50), value: "y".repeat(50) }]);
    expect(
      reportText(report)
        .split("\n")
        .filter((line) => !/^[ -~]{1,41}$/.test(line)),
    ).toEqual([]);
    expect(reportText(report)).toContain("#a0d6d2");
    expect(reportCard(report)).toContain("v&lt;&amp;&gt;");
  });

  it("has the same counts after the state folder is wiped", async () => {
    const session = anchoredSession(policyWith("every: 2"));
    await session.start("compact");
    for (const answers of [["One."], ["No.", "No."], ["Three."]]) {
      await session.prompt();
      for (const answer of answers) await session.stop(answer);
    }
    rmSync(session.state, { recursive: true });
    expect(await reportAt(session)).toMatch(/prompts +4\n.*re-anchors +1 of 1\n.*misses +1$/s);
  });

  it("comes at once for /abp-status, as the policy does for /abp-reload", async () => {
    const session = anchoredSession(policyWith("every: 9"));
    expect(await reportAt(session, "/abp-status ")).toContain("prompts      1");
    expect((await session.prompt("/abp-reload")).context).toContain("MARIGOLD");
    expect((await session.prompt("What is /abp-reload?")).context).not.toContain("MARIGOLD");
  });
});

describe("the line for a rule", () => {
  const rule = (...keys) => `3. A rule.\n${keys.map((key) => `   - ${key}\n`).join("")}`;
  const SCAN = ["kind: check-before", "command: git commit", "run: ./scripts/leak-scan"];
  /** Each call is a command, or a command and the text of its failure. */
  async function lineAfter(rules, ...calls) {
    const session = anchoredSession(policyWith("every: 1") + rules);
    let report = await reportAt(session);
    for (const [id, call] of calls.entries()) {
      const [command, failure] = [call].flat();
      session.record(lines.call(`${id}`, "Bash", { command }));
      await session.run("prompt");
      session.record(lines.result(`${id}`, failure ?? "", failure !== undefined));
      report = parseRequestedReport((await session.run("prompt")).context);
    }
    return report.split("\n").slice(8).join("\n");
  }

  it.each([
    ["0 of 1", ["./scripts/leak-scan && git commit -m x"]],
    ["0 of 1", ["bash scripts/leak-scan", "git -C . commit"]],
    ["1 of 1", ["git commit; ./scripts/leak-scan"]],
    ["1 of 1", ["echo ./scripts/leak-scan", "git commit"]],
    ["1 of 1", [["./scripts/leak-scan", "Exit code 1"], "git commit"]],
    ["1 of 1", ["g'i't com\\mit"]],
    ["1 of 2", ["./scripts/leak-scan", "git commit", "git commit"]],
    [
      "0 of 0",
      ["grep 'git commit' notes", ["git commit", "Permission to use Bash has been denied."]],
    ],
  ])("counts %s commits with no scan in %j", async (figure, calls) => {
    expect(await lineAfter(rule(...SCAN, "mode: observe"), ...calls)).toBe(
      `rule 3       ${figure} unchecked`,
    );
  });

  it("does not call a commit unchecked when the gate runs the scan", async () => {
    expect(await lineAfter(rule(...SCAN), "git commit")).toBe(
      "rule 3       1 of 1 left to the gate",
    );
  });

  it("shows a forbidden command that got through, even if it then failed", async () => {
    const refusal = "Refused by rule 3 of ABP.md: A rule.";
    const calls = [
      ["git push -f", refusal],
      ["git push --force", `Exit code 1\n${refusal}`],
      "git push",
    ];
    expect(
      await lineAfter(rule("kind: forbid-command", "command: git push --force"), ...calls),
    ).toBe("rule 3       2 tried, 1 stopped");
  });

  it("counts a path rule's refusals, and merges many rules with nothing to count into one line", async () => {
    const rules = rule("kind: protect-path", "path: dist").repeat(10);
    expect(await lineAfter(rules, ["rm dist", "Refused by rule 4 of ABP.md: A rule."])).toBe(
      "rule 4       1 refused\n9 rules      nothing to count",
    );
  });
});

describe("stop", () => {
  it("lets the turn end when no report is due, or the answer has it in any spacing", async () => {
    const session = anchoredSession(policyWith("every: 2"));
    await session.prompt();
    expect(await session.stop("Done.")).toEqual({});
    const report = await reportAt(session);
    expect(
      await session.stop(`Done.\n> ${report.replace(/ +/g, " ").replaceAll("\n", "\n> ")}`),
    ).toEqual({});
  });

  it("sends the agent back once, then ends the turn, tells the person and counts one miss", async () => {
    const session = anchoredSession(policyWith("every: 1"));
    const report = await reportAt(session);
    expect(parseRequestedReport((await session.stop("Done.")).refuse)).toBe(report);
    expect(await session.stop("No.")).toEqual({
      notice: `abp-recipes: the agent left out the report. It counts as a miss.\n${report}`,
    });
    expect(await session.stop("No.")).toEqual({});
    expect(await reportAt(session)).toMatch(/misses +1$/);
  });

  it("does not accept a changed figure, and counts no miss once it is put right", async () => {
    const session = anchoredSession(policyWith("every: 1"));
    const report = await reportAt(session);
    expect((await session.stop(`${report}0`)).refuse).toBeDefined();
    expect(await session.stop(report)).toEqual({});
    expect(await reportAt(session)).toMatch(/misses +0$/);
  });

  it("does not loop where a send-back passes through the prompt hook", async () => {
    const session = anchoredSession(policyWith("every: 1"));
    await session.prompt();
    expect(await session.prompt((await session.stop("Done.")).refuse)).toEqual({});
    expect((await session.stop("No.")).refuse).toBeUndefined();
  });

  it("never sends back when it cannot record that it did", async () => {
    const session = anchoredSession(policyWith("every: 1"));
    writeFileSync(session.state, "a file stands in its place");
    await session.prompt();
    expect(await session.stop("Done.")).toEqual({});
    expect(await reportAt(session)).toMatch(/misses +1$/);
  });

  it("only counts under mode: observe", async () => {
    const session = anchoredSession(policyWith("every: 1", "mode: observe"));
    await session.prompt();
    expect(await session.stop("Done.")).toEqual({});
    expect(await reportAt(session)).toMatch(/misses +1$/);
  });

  it("waits for the answer to reach the transcript where the CLI does not hand it over", async () => {
    const session = anchoredSession(policyWith("every: 1"));
    await session.prompt();
    const stopping = session.run("stop");
    session.record(lines.answer("Done."));
    expect((await stopping).refuse).toBeDefined();
  });

  it("counts no miss for a turn that the person cut short", async () => {
    const session = anchoredSession(policyWith("every: 1"));
    await session.prompt();
    session.record(lines.answer("Let me"), lines.user("[Request interrupted by user]"));
    expect(await reportAt(session)).toMatch(/misses +0$/);
  });
});
