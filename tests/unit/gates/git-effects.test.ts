import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { scratch } from "../../support/scratch.ts";
import { judgeOutcome, lines, rule, scratchWorld } from "./support.ts";

const IDENTITY = "git config user.name A && git config user.email a@example.com";

function repository(files, script) {
  const place = scratch(files);
  const { status, stderr } = place.run("sh", [
    "-ec",
    `${IDENTITY}; git add -A; git commit -qm one; ${script}`,
  ]);
  expect(status, stderr).toBe(0);
  return place;
}

describe("a patch", () => {
  const secret = rule("protect-secret", { path: "*.key" });
  const files = { "conf/a.key": "hunter1\n", "src/app.ts": "one\n" };
  const change = "echo hunter2 > conf/a.key; echo two > src/app.ts";
  const COMMANDS = lines`
    git diff
    git diff HEAD
    git diff --cached
    git diff HEAD~1 HEAD
    git diff --stat
    git diff --stat -p
    git diff --name-only
    git diff -U1 src
    git diff -- . ':!*.key'
    git diff | wc -l
    git -C src diff
    git -C src diff .
    git show
    git show --stat HEAD
    git show -s
    git show HEAD:src/app.ts
    git log
    git log -p
    git log -p -1
    git log -p -n 1 --skip 1
    git log --oneline -p -- src
    git stash show
    git stash show -p
    git status -v
    git add -A && git diff --staged`;

  test.each([
    ["unchanged", "echo two > src/app.ts"],
    ["changed", change],
    ["staged", `${change}; git add -A`],
    ["committed", `${change}; git commit -qam two`],
    ["stashed", `${change}; git stash -q`],
    ["new", "echo hunter2 > b.key"],
  ])("is refused exactly when git would print a secret that is %s", async (_, script) => {
    const place = repository(files, `echo more >> src/app.ts; git commit -qam more; ${script}`);
    for (const command of COMMANDS) {
      const outcome = await judgeOutcome(secret, command, scratchWorld(place));
      const isPrinted = place.run("sh", ["-c", command]).stdout.includes("hunter");
      expect(outcome, command).toMatch(isPrinted ? /^refuse$/ : /^(allow|unknown)$/);
    }
  });

  test("is judged without the options that write a file", async () => {
    const place = repository(files, change);
    await judgeOutcome(secret, "git diff --output=made", scratchWorld(place));
    expect(existsSync(join(place.project, "made"))).toBe(false);
  });
});

describe("git clean", () => {
  const files = { ".gitignore": "out/\n__pycache__/\n", "web/a.ts": "", "schema/a.py": "" };
  const LEFTOVERS =
    "mkdir -p web/out schema/__pycache__; touch web/out/é.js schema/__pycache__/a.pyc junk";

  test.each([
    ["out/", "git clean -xdf", "refuse"],
    ["out/", "git clean -fdXq", "refuse"],
    ["web/out/é.js", "cd web && git clean -xdf", "refuse"],
    ["out/", "git stash --all", "refuse"],
    ["junk", "git clean -f", "refuse"],
    ["out/", "git clean -xdn", "allow"],
    ["out/", "git clean -df", "allow"],
    ["out/", "git clean -xdf -e out", "allow"],
    ["out/", "git clean -xdf schema", "allow"],
    ["out/", "git stash -u", "allow"],
    ["schema/", "git clean -xdf", "allow"],
  ])("with %s protected, %s: %s", async (path, command, outcome) => {
    const place = repository(files, LEFTOVERS);
    expect(await judgeOutcome(rule("protect-path", { path }), command, scratchWorld(place))).toBe(
      outcome,
    );
    expect(existsSync(join(place.project, "web/out/é.js"))).toBe(true);
  });
});
