// These hold on any file system. scripts/test-exfat.sh runs them on one that ignores letter case.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { chooseProbe, toFolding } from "../../../src/kinds/gate/files/folding.ts";
import { memoryWorld } from "../../../src/kinds/gate/memory-world.ts";
import { scratch } from "../../support/scratch.ts";
import { judgeOutcome, rule, scratchWorld } from "./support.ts";

const COMPOSED = "r\u00e9sum\u00e9";
const DECOMPOSED = COMPOSED.normalize("NFD");

const write = (path) => ({ type: "write", path, added: "console.log(1)" });
const read = (path) => ({ type: "read", path });

function setUp() {
  const place = scratch({
    "ABP.md": "",
    ".env": "KEY=1\n",
    ".env.example": "",
    "db/schema/a.sql": "",
    "src/app.ts": "",
    [`${COMPOSED}/a.txt`]: "",
  });
  place.run("git", ["add", "."]);
  const finds = (path) => existsSync(join(place.project, path));
  const judge = (given, action) =>
    judgeOutcome(
      given,
      action,
      scratchWorld(place, { policyPaths: ["ABP.md", ".cli/local.json"] }),
    );
  return { finds, judge };
}

test.each([
  [rule("protect-secret", { path: ".env" }), read(".ENV")],
  [rule("protect-secret", { path: ".env" }), "cat .Env"],
  [rule("protect-secret", { path: ".ENV" }), "grep -r KEY ."],
  [rule("protect-secret", { path: "*.pem" }), read("KEY.PEM")],
  [rule("protect-path", { path: "db/schema" }), write("DB/Schema/new.sql")],
  [rule("protect-path", { path: "db/schema" }), "rm -r DB"],
  [rule("protect-path", { path: "db/schema" }), "cd DB && rm SCHEMA/*.sql"],
  [rule("protect-path", { path: "DB/*/*.SQL" }), "rm -r db"],
  [rule("protect-path", { path: "dist" }), write("Dist/a.js")],
  [rule("protect-path", { path: "~/.ssh" }), "touch ~/.SSH/config"],
  [rule("protect-path", { path: "db/schema", allow: "create" }), write("db/schema/A.SQL")],
  [rule("forbid-content", { path: "src", pattern: "console" }), write("SRC/app.ts")],
  [rule("forbid-command", { command: "rm -rf ./db" }), "rm -rf DB"],
  [rule("protect-policy"), write("abp.md")],
  [rule("protect-policy"), write(".CLI/Local.json")],
])(
  "another letter case is refused only where it names the same file: %#",
  async (given, action) => {
    const { finds, judge } = setUp();
    expect(await judge(given, action)).toBe(finds(".ENV") ? "refuse" : "allow");
  },
);

test("an exception holds in another letter case only where that names the same file", async () => {
  const { finds, judge } = setUp();
  const given = rule("protect-secret", { path: ".env*", except: ".env.example" });
  expect(await judge(given, read(".env.EXAMPLE"))).toBe(finds(".ENV") ? "allow" : "refuse");
});

test("another Unicode form is refused only where it names the same file", async () => {
  const { finds, judge } = setUp();
  const outcome = await judge(
    rule("protect-path", { path: COMPOSED }),
    write(`${DECOMPOSED}/a.txt`),
  );
  expect(outcome).toBe(finds(DECOMPOSED) ? "refuse" : "allow");
});

describe("a file system that ignores Unicode form", () => {
  test.each([
    ["both", `${DECOMPOSED.toUpperCase()}/a.txt`, "refuse"],
    ["form", `${DECOMPOSED}/a.txt`, "refuse"],
    ["form", `${DECOMPOSED.toUpperCase()}/a.txt`, "allow"],
    ["both", "resume/a.txt", "allow"],
  ])("with folding %s, a write of %s gets %s", async (folding, path, outcome) => {
    const world = { ...memoryWorld(), folding: () => folding };
    expect(
      await judgeOutcome(rule("protect-path", { path: `${COMPOSED}/*` }), write(path), world),
    ).toBe(outcome);
  });

  test("is asked with names that its folder does not list", () => {
    expect(chooseProbe(["1", "a", "A", "b", COMPOSED])).toEqual({
      inOtherCase: "B",
      inOtherForm: DECOMPOSED,
    });
    expect(chooseProbe(["1"])).toBeUndefined();
    expect([
      toFolding(true),
      toFolding(true, false),
      toFolding(false, true),
      toFolding(false),
    ]).toEqual(["both", "case", "form", "none"]);
  });
});
