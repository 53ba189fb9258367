import { readdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { checkIntegrity, trimCache } from "../../../src/harness/releases/cache.ts";
import { bisectRunName, midpoints } from "../../../src/lab/sweep/bisect.ts";
import { missingDecidingResults } from "../../../src/lab/sweep/deciding-results.ts";
import { findEdges } from "../../../src/lab/sweep/edges.ts";
import { reconcile } from "../../../src/lab/sweep/record.ts";
import { takeShard } from "../../../src/lab/sweep/sweep.ts";
import { findReleaseChanges } from "../../../src/lab/watch/changes.ts";
import { formatReport } from "../../../src/lab/watch/report.ts";
import { catalogue, MEASURED, RELEASES, recipe } from "../../support/catalogue.ts";
import { scratch } from "../../support/scratch.ts";

test("bisecting finds the exact edge in few runs, around an inconclusive release", () => {
  const releases = Array.from({ length: 100 }, (_, index) => `1.0.${index}`);
  const item = { key: "k", fingerprint: "f", check: { tier: "required" } };
  const run = (version) => {
    const patch = releases.indexOf(version);
    const outcome = patch === 50 ? "inconclusive" : patch < 37 ? "failed" : "held";
    return { version, results: { k: { outcome, fingerprint: "f" } } };
  };
  const done = new Set(["1.0.0", "1.0.99"]);
  const tried = new Set();
  const edges = () => findEdges([item], releases.filter((each) => done.has(each)).map(run));
  const next = () => midpoints(edges(), releases, tried)[0];
  for (let midpoint = next(); midpoint; midpoint = next()) {
    tried.add(bisectRunName(midpoint));
    done.add(midpoint.version);
  }
  expect(edges()).toMatchObject([{ before: "1.0.36", after: "1.0.37" }]);
  expect(tried.size).toBeLessThanOrEqual(8);
});

describe("a change of the best recipe", () => {
  const missingResults = (...recipes) => {
    const found = missingDecidingResults(catalogue(recipes), "claude-code");
    return [...new Set(found.map(({ key, version }) => `${key} on ${version}`))];
  };

  test("needs a run where the deciding check was not run on the older releases", () => {
    expect(
      missingResults(recipe("a", { crash: "--f" }), recipe("b", { spellings: "--h" })),
    ).toEqual(["claude-code/b project forbid-command spellings on 1.0.0"]);
  });

  test("needs a run on the release of the change when the oldest was inconclusive", () => {
    expect(
      missingResults(recipe("a", { crash: "--f" }), recipe("b", { spellings: "i-h" })),
    ).toEqual(["claude-code/b project forbid-command spellings on 1.3.0"]);
  });

  test("needs a run while releases lie between two runs that differ", () => {
    expect(missingResults(recipe("a", { crash: "hhf" }), recipe("b"))).toEqual([
      "claude-code/a project forbid-command crash on 1.3.0",
    ]);
  });

  test("needs a run where a range ends and its last release was not run", () => {
    const older = recipe("b", { crash: "h--" }, { versions: "<=1.1.0" });
    expect(missingResults(recipe("a", { crash: "fff" }), older)).toEqual([
      "claude-code/b project forbid-command crash on 1.1.0",
    ]);
  });

  test("needs no run where a range starts and the deciding check was run", () => {
    const newer = recipe("b", {}, { versions: ">=1.2.0" });
    expect(missingResults(recipe("a", { crash: "fff", rewrite: "---" }), newer)).toEqual([]);
  });
});

test.each([
  ["failed", "failed", "failed"],
  ["failed", "held", "inconclusive"],
  ["held", "inconclusive", "inconclusive"],
  ["inconclusive", "held", "held"],
])("%s and then %s is recorded as %s", (first, second, outcome) => {
  expect(reconcile({ outcome: first }, { outcome: second }).outcome).toBe(outcome);
});

test("shards share out every release once", () => {
  const shares = [1, 2, 3].map((index) => takeShard([..."abcdefg"], [index, 3]).join(""));
  expect(shares).toEqual(["adg", "be", "cf"]);
});

describe("the download cache", () => {
  test("drops the least recently used releases beyond its limit", () => {
    const names = ["old", "middle", "new"];
    const { project } = scratch(
      Object.fromEntries(names.map((name) => [`${name}/f`, "x".repeat(100)])),
    );
    for (const [age, name] of names.entries()) utimesSync(join(project, name), age, age);
    trimCache(project, 250);
    expect(readdirSync(project).sort()).toEqual([".git", "middle", "new"]);
  });

  test("refuses a download that does not match its integrity", () => {
    expect(() => checkIntegrity("cli@1.0.0", Buffer.from("altered"), "sha512-AAAA")).toThrow(
      "The download of cli@1.0.0 does not match its published integrity.",
    );
  });
});

describe("the watch report", () => {
  const changesAmong = (releases, recipes) => {
    const known = catalogue(recipes);
    known.platforms[0].releases = releases;
    return findReleaseChanges(known, "claude-code", "1.4.0");
  };
  const changes = (...recipes) => changesAmong(MEASURED, recipes);

  test("drafts an advisory that withdraws a broken recipe and names the next best", () => {
    const found = changes(recipe("a", { plain: "hhf" }), recipe("b"));
    expect(found.ranges).toEqual(["claude-code/a: end its range before 1.4.0"]);
    expect(found.advisories).toMatchObject([
      { recipe: "claude-code/a", versions: ">=1.4.0", withdraws: true, use: "claude-code/b" },
    ]);
    expect(formatReport([found])).toContain(
      'On Claude Code 1.4.0, claude-code/a fails \\"plain\\". Use claude-code/b.',
    );
  });

  test.each([
    [{ plain: "hfh" }, ">=1.2.0 <1.4.0", "leave out >=1.2.0 <1.4.0"],
    [{ plain: "hfh", crash: "hff" }, ">=1.2.0 <1.4.0", "leave out >=1.2.0 <1.4.0"],
    [{ plain: "hff", crash: "hfh" }, ">=1.2.0", "end its range before 1.2.0"],
  ])("withdraws a recipe only until it works again: %j", (results, versions, rangeChange) => {
    expect(
      findReleaseChanges(catalogue([recipe("a", results)]), "claude-code", "1.2.0"),
    ).toMatchObject({
      advisories: [{ versions, withdraws: true }],
      ranges: [`claude-code/a: ${rangeChange}`],
    });
  });

  test("names the last run where the change may be older than this release", () => {
    expect(changes(recipe("a", { crash: "h-f" })).broke).toEqual([
      'claude-code/a fails "crash" (last run on 1.0.0)',
    ]);
    expect(changesAmong(RELEASES, [recipe("a", { crash: "ffh" })]).possible).toEqual([
      'claude-code/a now holds "crash" (last run on 1.2.0)',
    ]);
  });

  test("warns of a new gap without withdrawing", () => {
    expect(changes(recipe("a", { crash: "hhf" })).advisories).toMatchObject([{ withdraws: false }]);
  });

  test("says what became possible, and which range to widen", () => {
    expect(changes(recipe("a", { plain: "ffh" }, { versions: "<1.0.0" }))).toMatchObject({
      possible: ['claude-code/a now holds "plain"'],
      ranges: ["claude-code/a: take in 1.4.0"],
    });
  });

  test("says so when nothing changed", () => {
    expect(formatReport([changes(recipe("a", { crash: "fff" }))])).toBe(
      "## Claude Code 1.4.0\n\nNothing changed.",
    );
  });
});
