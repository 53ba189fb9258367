import { describe, expect, test } from "vitest";
import { memoryWorld } from "../../../src/kinds/gate/memory-world.ts";
import { scratch } from "../../support/scratch.ts";
import { judgeOutcome, lines, rule, scratchWorld, testOutcomesIn } from "./support.ts";

const write = (path, content) => ({ type: "write", path: `/project/${path}`, added: content });
const world = memoryWorld({
  ".git/HEAD": "ref: refs/heads/topic\n",
  "package.json": '{\n  "name": "a",\n  "version": "1.0.0"\n}\n',
  "src/old.rs": "fn main() {}\n",
  "message.txt": "Tidy up\n",
});

describe("require-content", () =>
  testOutcomesIn(world, rule("require-content", { path: "src/", pattern: "^// SPDX" }), {
    refuse: [write("src/new.rs", "fn a() {}\n"), "echo 'fn a() {}' > src/new.rs"],
    allow: [
      write("src/new.rs", "// SPDX: MIT\nfn a() {}\n"),
      write("src/old.rs", "fn other() {}\n"),
      write("docs/a.md", "Words\n"),
      "touch src/new.rs",
    ],
  }));

describe("require-content with when", () =>
  testOutcomesIn(
    world,
    rule("require-content", { path: "src/", when: "unsafe", pattern: "SAFETY" }),
    {
      refuse: [write("src/old.rs", "unsafe {}\n"), "echo 'unsafe {}' >> src/old.rs"],
      allow: [
        write("src/old.rs", "// SAFETY: it is\nunsafe {}\n"),
        write("src/new.rs", "fn a() {}\n"),
      ],
    },
  ));

describe("protect-content", () =>
  testOutcomesIn(world, rule("protect-content", { path: "package.json", pattern: '"version"' }), {
    refuse: [write("package.json", '{\n  "version": "2.0.0"\n}\n'), "echo {} > package.json"],
    allow: [
      write("package.json", '{\r\n\t"version": "1.0.0",\r\n\t"name": "b"\r\n}\r\n'),
      "cat package.json",
    ],
  }));

describe("commit-message", () =>
  testOutcomesIn(
    world,
    rule("commit-message", { pattern: "^(feat|fix): ", forbid: "Co-authored-by" }),
    {
      refuse: lines`
      git commit -m 'Tidy up'
      git commit -m 'Tidy up' -m 'fix: in the body'
      git commit -F message.txt
      git commit -m 'fix: a' --trailer 'Co-authored-by=A'
      git commit -m "$(cat <<'EOF'⏎fix: a⏎⏎Co-authored-by: A⏎EOF⏎)"`,
      allow: lines`
      git commit -qam 'fix: a'
      git commit -m "$(cat <<'EOF'⏎feat: a⏎⏎Words.⏎EOF⏎)"
      git commit --fixup HEAD
      git log --grep Co-authored-by`,
      unknown: lines`git commit --amend --no-edit`,
    },
  ));

test.each([
  ["git add -A && git commit -m x", "refuse"],
  ["git commit -am x", "refuse"],
  ["git commit -m x local.json", "refuse"],
  ["git add a.ts && git commit -m x", "allow"],
  ["git add -A", "allow"],
  ["echo 3 > local.json", "allow"],
])("never-commit: %s is to %s", async (command, outcome) => {
  const box = scratch({ "local.json": "1", "a.ts": "1" });
  box.run("sh", [
    "-c",
    "git add . && git -c user.name=T -c user.email=t@example.invalid commit -qm A",
  ]);
  for (const file of ["local.json", "a.ts"]) box.write(file, "2");
  const given = rule("never-commit", { path: "local.json" });
  expect(await judgeOutcome(given, command, scratchWorld(box))).toBe(outcome);
});
