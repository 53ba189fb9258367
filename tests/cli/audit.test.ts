import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../support/scratch.ts";
import { lines } from "../support/transcript-lines.ts";

const RULE = "Never inline `<script>alert(1)</script>` in a page.";
const POLICY = `1. ${RULE}\n2. Store times in UTC.\n`;

function withSessions(files, ...sessions) {
  const place = scratch(files);
  const folder = join(place.home, ".claude/projects", place.project.replace(/[^a-zA-Z0-9]/g, "-"));
  for (const [index, session] of sessions.entries()) {
    place.write(
      join(folder, `${index}.jsonl`),
      lines.prompt("PRIVATE", { cwd: place.project }) + session,
    );
  }
  return place;
}

const compacted = () =>
  lines.compaction() + lines.hook(`PRIVATE ${RULE}`) + lines.answer("PRIVATE");

test("every session of the project is audited, a copied compaction once, and no conversation text is shown", () => {
  const copied = compacted();
  const { abp } = withSessions({ "ABP.md": POLICY }, copied, copied + compacted());
  const json = abp(["audit", "--json"]).stdout;
  const { schema, compactions, report } = JSON.parse(json);
  expect([schema, compactions.length]).toEqual([1, 2]);
  expect(compactions[0]).toMatchObject({
    at: "2026-01-02T03:04:05.000Z",
    trigger: "auto",
    tokensBefore: 789144,
    tokensAfter: 12092,
    rules: [
      { id: "1", fate: "re-anchor" },
      { id: "2", fate: "lost" },
    ],
  });

  const { status, stdout } = abp(["audit"]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/2026-01-02 03:04 +auto +789,144 +12,092 +1\.5% +1 of 2\n/);
  expect(stdout).toContain("re-anchor: 1; lost: 2");
  const page = readFileSync(report, "utf8");
  expect(page).toContain("&lt;script&gt;alert(1)&lt;/script&gt;");
  expect(page).not.toMatch(/<script|https?:/);
  expect(json + stdout + page).not.toMatch(/PRIVATE|The gist/);
});

test("with no policy it still gives the figures", () => {
  const { stdout } = withSessions({}, compacted()).abp(["audit"]);
  expect(stdout).toContain("There is no ABP.md");
  expect(stdout).toContain("789,144");
});

test("it says when there is nothing to audit", () => {
  expect(scratch().abp(["audit"]).stdout).toContain("No transcript of");
  expect(withSessions({}, lines.answer()).abp(["audit"]).stdout).toContain("No compaction yet");
});

test("a report never replaces a file that is not HTML", () => {
  const { status, stderr } = scratch({ "ABP.md": POLICY }).abp(["audit", "--html", "ABP.md"]);
  expect([status, stderr]).toEqual([2, "error: ABP.md: Give --html a name that ends in .html.\n"]);
});
