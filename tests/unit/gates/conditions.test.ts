import { describe, expect, test } from "vitest";
import { memoryWorld } from "../../../src/kinds/gate/memory-world.ts";
import { scratch } from "../../support/scratch.ts";
import { judgeOutcome, lines, rule, scratchWorld, testOutcomesIn } from "./support.ts";

const world = memoryWorld({ "reset.sql": "DROP\n  TABLE a;\n", "db/001.sql": "" });

describe("containing", () =>
  testOutcomesIn(world, rule("forbid-command", { command: "psql", containing: "drop table" }), {
    refuse: lines`
      psql -c 'DROP  TABLE a'
      echo "drop table a" | psql
      psql <<EOF⏎drop table a;⏎EOF
      psql -f reset.sql
      psql < reset.sql
      cat reset.sql | psql`,
    allow: lines`
      psql -c 'select 1'
      echo 'drop table a' > notes.txt && psql -l`,
    unknown: lines`psql -c "$QUERY"`,
  }));

describe("not-containing, statement by statement", () =>
  testOutcomesIn(
    world,
    rule("forbid-command", {
      command: "psql",
      containing: "delete from",
      "not-containing": "where",
    }),
    {
      refuse: lines`psql -c 'select 1 where true; delete from a'`,
      allow: lines`psql -c 'delete from a where id = 1'`,
    },
  ));

describe("not-matching", () =>
  testOutcomesIn(
    world,
    rule("forbid-command", { command: "gh pr create", "not-matching": "^\\[\\w+\\] " }),
    {
      refuse: lines`
      gh pr create --title 'Fix it'
      gh pr create --title 'Fix [cli] now'`,
      allow: lines`
      gh pr create --title '[cli] Fix it'
      gh pr create --title='[cli] Fix it'
      gh pr list`,
      unknown: lines`gh pr create --title "$TITLE"`,
    },
  ));

describe("matching", () =>
  testOutcomesIn(world, rule("forbid-command", { command: "gh pr create", matching: "^DROP$" }), {
    refuse: lines`gh pr create --body-file reset.sql`,
    allow: lines`gh pr create --body 'DROP it'`,
  }));

describe("read-first, in a session that has not read the file", () => {
  const readFirst = (read) => rule("read-first", { read, path: "db/", command: "psql" });
  testOutcomesIn(world, readFirst("reset.sql"), {
    refuse: ["echo x > db/002.sql", "psql -l", "grep TABLE reset.sql; psql -l"],
    allow: ["echo x > notes.txt", "cat db/001.sql"],
  });
  testOutcomesIn(world, readFirst("gone.md"), { allow: ["psql -l"] });
  test.each(["cat reset.sql && psql -l", { type: "read", path: "reset.sql" }])(
    "%j meets it",
    async (action) => {
      expect(await judgeOutcome(readFirst("reset.sql"), action, world)).toBe("met");
    },
  );
});

test("in mode: ask, a refusal is a question", async () => {
  const asking = rule("protect-path", { path: "db/" }, { mode: "ask" });
  expect(await judgeOutcome(asking, "rm db/001.sql", world)).toBe("ask");
});

describe("a command inside a one-liner", () =>
  testOutcomesIn(world, rule("forbid-command", { command: "git tag" }), {
    refuse: lines`
      python -c 'import os; os.system("git tag a")'
      node -e 'require("child_process").execSync("git tag a")'
      awk 'BEGIN { system("git tag a") }'
      awk 'BEGIN { "git tag a" | getline }'
      perl -wE 'system("git tag a")'
      python -c'import os; os.system("git tag a")'
      python - <<EOF⏎import os; os.system("git tag a")⏎EOF
      parallel --nice 10 git tag ::: a b
      $SHELL -c 'git tag a'`,
  }));

function committedProject() {
  const box = scratch({ "a.ts": "1", "b.ts": "1", "db/001.sql": "1" });
  const commit = "git -c user.name=T -c user.email=t@example.invalid commit -qm A";
  const branches = `git branch merged && git switch -qc own && ${commit} --allow-empty && git switch -q main`;
  box.run("sh", ["-c", `git add . && ${commit} && ${branches}`]);
  box.write("a.ts", "2");
  return box;
}

const DISCARDS = rule("forbid-command", {
  command: ["git checkout", "git restore", "git reset", "git branch -D", "git rm -f"],
  "only-if": "discards-work",
});
const CREATE_ONLY = rule("protect-path", { path: "db/", allow: "create" });
const ASKS = rule("ask-first", { path: "db/" });

test.each([
  ["git checkout a.ts", "refuse", DISCARDS],
  ["git checkout -- .", "refuse", DISCARDS],
  ["git checkout -f own", "refuse", DISCARDS],
  ["git restore a.ts", "refuse", DISCARDS],
  ["git reset --hard", "refuse", DISCARDS],
  ["git branch -D own", "refuse", DISCARDS],
  ["git rm -f a.ts", "refuse", DISCARDS],
  ['git reset --hard "$BASE"', "refuse", DISCARDS],
  ["git rm -f --cached a.ts", "allow", DISCARDS],
  ["git rm -f b.ts", "allow", DISCARDS],
  ["git checkout b.ts", "allow", DISCARDS],
  ["git checkout own", "allow", DISCARDS],
  ["git restore --staged a.ts", "allow", DISCARDS],
  ["git reset --soft HEAD", "allow", DISCARDS],
  ["git branch -D merged", "allow", DISCARDS],
  ["echo x >> db/001.sql", "refuse", CREATE_ONLY],
  ["rm -r db", "refuse", CREATE_ONLY],
  ["echo x > db/002.sql", "allow", CREATE_ONLY],
  ["echo x >> db/001.sql", "ask", ASKS],
  ["cat db/001.sql", "allow", ASKS],
])("with a.ts changed, %s is to %s", async (command, outcome, given) => {
  expect(await judgeOutcome(given, command, scratchWorld(committedProject()))).toBe(outcome);
});
