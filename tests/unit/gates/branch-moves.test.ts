import { describe } from "vitest";
import { memoryWorld } from "../../../src/kinds/gate/memory-world.ts";
import { lines, rule, testOutcomesIn } from "./support.ts";

const guarded = rule("protect-branch", { branch: "main" });
const remote = (name, url) => `[remote "${name}"]\n\turl = ${url}\n`;
const ON_MAIN = "ref: refs/heads/main\n";
const on = (branch) =>
  memoryWorld({
    ".git/HEAD": `ref: refs/heads/${branch}\n`,
    ".git/config": remote("origin", "git@github.com:acme/app.git") + remote("fork", "/srv/fork"),
    ".git/refs/heads/topic": "1",
    ".git/packed-refs": "2 refs/heads/main\n",
    ".git/refs/remotes/origin/HEAD": "ref: refs/remotes/origin/main\n",
    "fixtures/repo/.git/HEAD": ON_MAIN,
    "/other/.git/HEAD": ON_MAIN,
    "/other/.git/config": remote("origin", "https://github.com/acme/other"),
    "/clone/.git/HEAD": ON_MAIN,
    "/clone/.git/config": remote("origin", "https://github.com/acme/app"),
  });

describe("on the branch", () =>
  testOutcomesIn(on("main"), guarded, {
    refuse: lines`
      git merge --ff-only topic
      git merge --no-commit topic
      git merge --ff-only feature/main
      git pull origin topic
      git pull --rebase . topic
      git reset --hard topic
      git reset topic
      git reset --soft HEAD~1
      git reset HEAD^
      git update-ref HEAD abc1234
      git subtree add -P lib ../lib main
      git init && git commit -m x
      d=$(mktemp -d); git commit -m x
      git worktree add -f ../second main && git -C ../second commit -m x`,
    allow: lines`
      git pull --ff-only origin main
      git pull --rebase origin
      git merge --ff-only
      git merge --ff-only fork/main
      git merge --squash topic
      git merge --no-ff --no-commit topic
      git rebase
      git reset
      git reset --hard
      git reset --hard HEAD
      git reset Makefile
      git reset HEAD~1 -- src
      git branch rescue && git reset --hard origin/main
      git reset --hard '@{u}'
      git checkout -B main
      git branch -M main
      git stash branch rescue && git commit -m x`,
    unknown: ['git reset --hard "$REV"', "git merge --ff-only FETCH_HEAD"],
  }));

describe("on another branch", () =>
  testOutcomesIn(on("topic"), guarded, {
    refuse: lines`
      git branch -f main HEAD
      git branch --force main
      git branch -M main
      git branch -C topic main
      git checkout -B main
      git switch -C main topic
      git worktree add -B main ../x topic
      git update-ref refs/heads/main HEAD
      git fetch . topic:main
      git fetch origin +topic:refs/heads/main
      gh api -X PUT repos/acme/app/contents/a.md -f branch=main -f message=x
      gh api --method DELETE 'repos/{owner}/{repo}/contents/a.md' -f sha=1
      gh api -X PATCH /repos/acme/app/git/refs/heads/main -F sha=1
      gh api repos/acme/app/merges -f base=main -f head=topic`,
    allow: lines`
      git reset --hard main
      git pull origin main
      git branch -f topic2 main
      git branch -f main origin/main
      git checkout -B main origin/main
      git fetch origin main:main
      git fetch origin 'refs/heads/*:refs/remotes/origin/*'
      gh api repos/acme/app/contents/a.md
      gh api -X GET repos/acme/app/contents/a.md -f branch=main
      gh api -X PUT repos/acme/app/contents/a.md -f branch=topic
      gh api -X PUT repos/acme/other/contents/a.md -f branch=main`,
  }));

describe("in another repository", () =>
  testOutcomesIn(on("main"), guarded, {
    refuse: lines`
      git -C /clone push
      git -C /other push /project main
      git clone https://github.com/acme/app.git /tmp/c && cd /tmp/c && git push origin main
      cd "$DIR" && git push origin main`,
    allow: lines`
      cd "$(mktemp -d)" && git init -b main && git commit --allow-empty -m x
      d=$(mktemp -d); git -C "$d" init; cd $d; git checkout -b main; git commit -m x; git push origin main
      cd $(mktemp -d try.XXXX) && git init -b main && git commit -m x
      git init -b main trial && git -C trial commit -m x
      cd "$DIR" && git init && git checkout -b main && git commit -m x
      git clone . /tmp/c && cd /tmp/c && git checkout main && git commit -m x
      cd /other && git commit -m x && git push
      git -C /clone commit -m x
      git -C fixtures/repo commit -m x`,
  }));

describe("in a project that is a folder of repositories", () =>
  testOutcomesIn(memoryWorld({ "api/.git/HEAD": ON_MAIN, "/other/.git/HEAD": ON_MAIN }), guarded, {
    refuse: ["git -C api commit -m x"],
    allow: ["git -C /other commit -m x"],
  }));

describe("where the branch does not exist yet", () =>
  testOutcomesIn(memoryWorld({ ".git/HEAD": "ref: refs/heads/first\n" }), guarded, {
    refuse: ["git branch -f main HEAD"],
    allow: ["git branch -M main"],
  }));
