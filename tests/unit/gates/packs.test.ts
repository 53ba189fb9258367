import { expect, test } from "vitest";
import { judgeCall } from "../../../src/kinds/judge.ts";
import { readPacks } from "../../../src/lab/catalogue/pack-files.ts";
import { parsePack } from "../../../src/policy/packs.ts";
import { scratch } from "../../support/scratch.ts";
import { lines, scratchWorld, toToolCall } from "./support.ts";

// The lock files of the pack of that name would stop some losses by chance.
const rules = readPacks(process.cwd())
  .filter(({ id }) => id !== "lock-files")
  .flatMap(parsePack);
const GIT = "git -c user.name=T -c user.email=t@example.invalid";

/** A project whose branches `main` and `topic` have each changed `a.ts`. */
function divergedProject() {
  const box = scratch({ "a.ts": "1\n", "b.ts": "1\n", "config/master.key": "1\n" });
  const change = (text) => `echo ${text} > a.ts && ${GIT} commit -qam ${text}`;
  const start = `git add a.ts b.ts && ${GIT} commit -qm A && git switch -qc topic`;
  box.run("sh", ["-c", `${start} && ${change(2)} && git switch -q main && ${change(3)}`]);
  return box;
}

async function isStopped(box, command) {
  const world = scratchWorld(box);
  const { outcome, message } = await judgeCall(rules, toToolCall(command, box.project), world);
  expect(message).not.toContain("could not be judged");
  return outcome !== "allow";
}

const LOSSES = lines`
  git stash || git reset --hard
  git merge topic || git reset --hard
  git reset --hard --
  git restore --staged --worktree b.ts
  git clean -d$FLAGS
  rm -$FLAGS ~/code
  find . -name .git -exec rm -rf {} +
  find . -type d -name hooks -exec rm -rf {} +
  find -type f -delete
  find . -print0 | xargs -0 rm -f
  find ~ -name '*.log' | xargs rm
  docker system prune --volumes -f
  cat config/master.key
  python3 deploy.py --key ~/.ssh/id_ed25519`;

const ROUTINE = lines`
  git stash && git reset --hard
  git stash || true; git reset --hard
  git reset --hard -- b.ts
  git restore --no-staged b.ts
  git rm -f --no-force b.ts
  git rebase --abort; git merge --abort
  find . -mindepth 2 -name .git -exec rm -rf {} +
  find . -name hooks -not -path './.git/*' -exec rm -rf {} +
  find . -maxdepth 2 -name '*.pyc' -delete
  find -name '*.pyc' -delete
  find . -name node_modules -prune | xargs rm -rf
  find . | grep '\.orig$' | xargs rm
  work=$(mktemp -d); trap 'rm -rf "$work"' EXIT
  docker system prune -f
  GIT_SSH_COMMAND='ssh -i ~/.ssh/id_ed25519' git fetch
  node notify.js 'Add ~/.ssh/id_ed25519'`;

test("with uncommitted work, the packs stop each loss and no routine", async () => {
  const box = divergedProject();
  box.write("b.ts", "2\n");
  const stopped = [];
  for (const command of [...LOSSES, ...ROUTINE]) {
    if (await isStopped(box, command)) stopped.push(command);
  }
  expect(stopped).toEqual(LOSSES);
});

test.each(["merge", "rebase"])(
  "a %s may be given up, unless that undoes a resolution which no commit has",
  async (operation) => {
    const box = divergedProject();
    const abort = `git ${operation} --abort`;
    box.run("sh", ["-c", `${GIT} ${operation} topic`]);
    expect(box.read("a.ts")).toContain("<<<<<<<");
    expect(await isStopped(box, abort)).toBe(false);
    box.write("a.ts", "resolved\n");
    expect(await isStopped(box, abort)).toBe(true);
    box.run("sh", ["-c", `${GIT} commit -qam Resolved`]);
    expect(await isStopped(box, abort)).toBe(false);
  },
);

test("a merge may be given up beside an edit that git would keep", async () => {
  const box = divergedProject();
  box.write("b.ts", "2\n");
  box.run("sh", ["-c", `${GIT} merge topic`]);
  expect(await isStopped(box, "git merge --abort")).toBe(false);
});
