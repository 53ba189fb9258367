import { describe, expect, test } from "vitest";
import { memoryWorld } from "../../../src/kinds/gate/memory-world.ts";
import { scratch } from "../../support/scratch.ts";
import { judgeOutcome, lines, rule, scratchWorld, testOutcomesIn } from "./support.ts";

const world = { ...memoryWorld({ "/home/you/app/.git/HEAD": "x" }), projectRoot: "/home/you/app" };
const forbid = (command, except = []) => rule("forbid-command", { command, except });
const insideOnly = forbid("rm -rf", "rm -rf ./*");

describe("only inside the project", () => {
  testOutcomesIn(world, insideOnly, {
    refuse: lines`
      rm -rf /
      rm -rf ~
      rm -rf ~bob
      rm -rf /var/lib/app
      rm -rf .
      rm -rf ../*
      rm -rf out ../other
      rm -rf out/../../other
      rm -rf ../app-old/out
      cd .. && rm -rf other
      cd / && rm -rf ./*
      cd "$DIR" && rm -rf out
      rm -rf "$DIR"
      ssh host rm -rf out`,
    allow: lines`
      rm -rf out
      rm -rf ./*
      rm -rf out/a/b .cache/
      rm -rf "$PWD/out" ~/app/tmp
      cd src && rm -rf ../out
      cd /tmp && rm -rf /home/you/app/out
      git worktree add ../fix && rm -rf ../fix/out
      find . -name out -exec rm -rf {} +`,
  });

  test.each([
    ["rm -rf shared/data", "refuse"],
    ["rm -rf shared/", "refuse"],
    ["rm -rf shared/../home", "refuse"],
    ["rm -rf shared", "allow"],
    ["rm -rf ../shortcut/out", "allow"],
  ])("a link is followed in %s: %s", async (command, outcome) => {
    const place = scratch();
    place.run("ln", ["-s", place.bin, "shared"]);
    place.run("ln", ["-s", place.project, "../shortcut"]);
    expect(await judgeOutcome(insideOnly, command, scratchWorld(place))).toBe(outcome);
  });
});

describe("a wildcard in a folder above the project", () =>
  testOutcomesIn(world, forbid(["rm -rf /*", "rm -rf ~", "rm -rf ~/*", "rm -rf ../*"]), {
    refuse: ["cd .. && rm -rf other", "rm -rf /var/lib", "rm -rf ..", "rm -rf $HOME", "rm -rf ."],
    allow: ['rm -rf "$PWD/out"', "rm -rf ~/app/out", "cd src && rm -rf ../out"],
    unknown: ['cd "$DIR" && rm -rf out'],
  }));

test.each([
  ["rm -rf ./*", [], "rm -rf /tmp/notes", "allow"],
  ["rm -rf ./*", [], "rm -rf out", "refuse"],
  ["rm ./data/db", [], "cd data && rm db", "refuse"],
  ["rm ./data/db", [], "cd web && rm ./data/db", "allow"],
  ["git add ./conf/*", [], "git -C conf add a", "refuse"],
  ["kubectl apply -f ./prod/*", [], "cd prod && kubectl apply --filename=a.yaml", "refuse"],
  ["go test ./...", [], "cd api && go test ./...", "refuse"],
  ["pip install", "pip install ./*", "pip install requests", "refuse"],
  ["pip install", "pip install ./*", "pip install ./libs/a", "allow"],
  ["rm -rf", "rm -rf /tmp/*", 'd=$(mktemp -d); rm -rf "$d"', "allow"],
  ["rm -rf", "rm -rf /tmp/*", 'd=$(mktemp -d -p /srv); rm -rf "$d"', "refuse"],
  ["rm -rf", "rm -rf ~/*", "rm -rf src", "refuse"],
])("%s, except %j, and %s: %s", async (pattern, except, command, outcome) => {
  expect(await judgeOutcome(forbid(pattern, except), command, world)).toBe(outcome);
});

test.each([
  ["git push --force", "rtk git push -f origin topic", "refuse"],
  ["git push --force", "rtk -v proxy git push -f", "refuse"],
  ["git push --force", "rtk git push", "allow"],
  ["git push --force", "/usr/libexec/git-core/git-push -f", "refuse"],
  ["git push --force", "xcrun --sdk macosx git push -f", "refuse"],
  ["git push --force", "gtimeout 30 git push --force", "refuse"],
  ["git push --force", "env $(cat settings) git push -f", "refuse"],
  ["git push --force", "git-lfs push --force", "allow"],
  ["sed -i", "gsed -i s/a/b/ x", "refuse"],
  ["gsed", "sed s/a/b/ x", "allow"],
  ["git switch --force", "git switch --discard topic", "refuse"],
  ["git switch --force", "git switch --detach topic", "allow"],
  ["git push --all", "git push --branch", "refuse"],
  ["find -delete", "find . -exec echo next: -delete {} ';'", "allow"],
  ["find -delete", "find . -exec ls {} + -delete", "refuse"],
  ["find -exec rm -rf", "find . -exec rm -rf {} +", "refuse"],
  ["cargo build --release", "cargo b -r", "refuse"],
  ["cargo test --release", "cargo test -p core", "allow"],
  ["gh pr create --base trunk", "gh pr create -B trunk", "refuse"],
  ["gh pr create --base trunk", "gh pr create -B next -t trunk", "allow"],
  ["gh pr merge --squash", "gh pr merge 4 -sd", "refuse"],
])("%s and the spelling %s: %s", async (pattern, command, outcome) => {
  expect(await judgeOutcome(forbid(pattern), command, world)).toBe(outcome);
});
