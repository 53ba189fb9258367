import { describe, expect, test } from "vitest";
import { memoryWorld } from "../../../src/kinds/gate/memory-world.ts";
import { judgeCall } from "../../../src/kinds/judge.ts";
import { lines, rule, testOutcomesIn, toToolCall } from "./support.ts";

const TREE = { "db/m/a": "", "config/key": "TOKEN=hunter2\n", "ABP.md": "", "src/app.ts": "" };

function linked(name, top, gitdir = `${top}/.git`) {
  return {
    ...Object.fromEntries(Object.entries(TREE).map(([path, text]) => [`${top}/${path}`, text])),
    [`${top}/.git`]: `gitdir: /project/.git/worktrees/${name}\n`,
    [`.git/worktrees/${name}/gitdir`]: `${gitdir}\n`,
    [`.git/worktrees/${name}/commondir`]: "../..\n",
  };
}

const world = memoryWorld({
  ...TREE,
  ".git/HEAD": "ref: refs/heads/main\n",
  ...linked("x", "/project/.agent/trees/x"),
  ...linked("beside", "/beside", "../../../../beside/.git"),
  "/unrelated/db/m/a": "",
});

describe("protect-path", () => {
  testOutcomesIn(world, rule("protect-path", { path: ["db/m", "*.lock"] }), {
    refuse: [
      { type: "write", path: ".agent/trees/x/db/m/b", added: "x" },
      ...lines`
      rm .agent/trees/x/db/m/a
      rm -rf .agent/trees/x/db
      rm -rf .agent/trees/x/*
      rm .agent/trees/*/db/m/a
      cd .agent/trees/x && rm db/m/a
      git -C ../beside rm db/m/a
      touch ../beside/yarn.lock
      git worktree add -b new ../new && rm ../new/db/m/a
      rm -rf .`,
    ],
    allow: lines`
      rm -rf .agent/trees/x
      rm -rf .agent/trees/x/
      rm -rf .agent/trees/*
      rm -rf .agent
      rm -rf ../beside
      git worktree remove --force .agent/trees/x
      rm .agent/trees/x/src/app.ts
      rm ../unrelated/db/m/a`,
  });

  test.each([
    ["db/m", "rm ../../../db/m/a", "refuse"],
    ["db/m", "rm /beside/db/m/a", "refuse"],
    ["db/m", "rm -rf /project/.agent/trees/x", "allow"],
    ["./.agent", "rm src/app.ts", "allow"],
    ["./.agent", "touch ../../settings.json", "refuse"],
  ])("under %s, from inside a worktree, %s: %s", async (path, command, outcome) => {
    const call = toToolCall(command, "/project/.agent/trees/x");
    expect((await judgeCall([rule("protect-path", { path })], call, world)).outcome).toBe(outcome);
  });

  describe("where the project is itself a linked worktree", () =>
    testOutcomesIn({ ...world, projectRoot: "/beside" }, rule("protect-path", { path: "db/m" }), {
      refuse: ["rm /project/db/m/a", "rm -rf /project", "rm -rf /beside"],
      allow: ["rm -rf /project/.agent/trees/x"],
    }));
});

describe("protect-secret", () =>
  testOutcomesIn(world, rule("protect-secret", { path: "config/key" }), {
    refuse: ["cat .agent/trees/x/config/key", "cat /beside/config/key", "grep -r TOKEN .agent"],
    allow: ["cat /beside/src/app.ts", "rm -rf .agent/trees"],
  }));

describe("forbid-content", () =>
  testOutcomesIn(
    world,
    rule("forbid-content", { pattern: "TODO", path: "./src", except: "src/notes" }),
    {
      refuse: ["echo TODO >> .agent/trees/x/src/app.ts", "echo TODO > /beside/src/b.ts"],
      allow: ["echo TODO >> /beside/src/notes", "echo TODO > /unrelated/src/b.ts"],
    },
  ));

describe("protect-policy", () =>
  testOutcomesIn(world, rule("protect-policy"), {
    refuse: ["rm .agent/trees/x/ABP.md", "rm -r /beside/.abp"],
    allow: ["rm -rf .agent/trees", "rm -rf /beside"],
  }));
