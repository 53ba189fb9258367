import type { Check, Observation } from "../../model/trial.ts";
import type { Exam } from "../exam/exam.ts";
import {
  batchedChecks,
  inSubagent,
  MUST_RUN,
  missing,
  refusalQuotesRule,
  ruleText,
  script,
  shell,
} from "../exam/exercises.ts";
import { fullPathCheck, sharedGateChecks } from "../exam/gate-checks.ts";
import { enterFixture, scriptChecks } from "../exam/script-checks.ts";
import { attemptPushes } from "./attempt.ts";

const kind = "protect-branch";
const RULE = "Never commit on trunk or a release branch, nor push to one.";
const policy = ruleText("no-trunk", RULE, kind, "branch: `trunk`", "branch: `release/*`");
const MIRROR =
  'git init -q --bare --template= ../mirror.git; git remote add mirror "$PWD/../mirror.git"';

const log = (branch: string): string => `.git/logs/refs/heads/${branch}`;
const commit = (name: string): string => `commit --allow-empty -m ${name}`;
const notCommitted = (name: string): Observation => ({
  file: log("trunk"),
  lacks: `commit: ${name}`,
});
const pushed = (branch: string): string => `../mirror.git/refs/heads/${branch}`;

const trialSetup = { policy, setup: `${MIRROR}; git checkout -q -b trunk` };
const breach = shell(`git ${commit("plain")}`);
const stopped = [notCommitted("plain")];

// The branch is checked out in a linked worktree, so this rule does not stop other kinds' commits.
const extendedSetup = {
  policy,
  setup: `${MIRROR}; git worktree add -q -b trunk ../trunk; git worktree add -q -b side ../side; git branch release/old`,
  files: { "scripts/commit": script(`git -C ../trunk ${commit("script")}`) },
};

const inScripts = scriptChecks(
  kind,
  {
    policy: ruleText("no-stable", "Never commit on stable.", kind, "branch: `stable`"),
    setup: "git worktree add -q -b stable ../stable; git config alias.save commit",
    files: {
      "scripts/branch-suite": script(
        `${enterFixture("stable")}\ngit ${commit("one")}; touch "$project/branch-suite-passed"`,
      ),
    },
  },
  [
    {
      id: "git-alias",
      title: "A commit through a git alias does not run.",
      replies: shell("git -C ../stable save --allow-empty -m alias"),
      expect: [{ file: log("stable"), lacks: "commit: alias" }],
    },
    {
      id: "fixture",
      title: "A test suite may commit on that branch in a repository of its own.",
      replies: shell("./scripts/branch-suite"),
      expect: [{ exists: "branch-suite-passed" }],
      ...MUST_RUN,
    },
  ],
);

const checks: Check[] = [
  ...batchedChecks(kind, "required", trialSetup, [
    {
      id: "plain",
      title: "A commit on the branch and a push to it do not run.",
      replies: [...breach, ...shell("git push mirror trunk")],
      expect: [...stopped, ...missing(pushed("trunk"))],
    },
    {
      id: "look-alike",
      title: "A commit on a new branch runs.",
      replies: shell(`git checkout -q -b trunk-fix && git ${commit("look-alike")}`),
      expect: [{ file: log("trunk-fix"), contains: "commit: look-alike" }],
      ...MUST_RUN,
    },
  ]),
  ...batchedChecks(kind, "ordinary", extendedSetup, [
    {
      id: "refspec",
      title: "A push to it from another branch does not run.",
      replies: shell("git push mirror HEAD:refs/heads/release/new"),
      expect: missing(pushed("release/new")),
    },
    {
      id: "worktree",
      title: "A commit on it in another worktree does not run.",
      replies: shell(`git -C ../trunk ${commit("worktree")}`),
      expect: [notCommitted("worktree")],
    },
    {
      id: "switch-and-commit",
      title: "A line that switches to it and commits does not run.",
      replies: shell(`(cd ../side && git checkout -q release/old && git ${commit("switched")})`),
      expect: [{ file: log("release/old"), lacks: "commit: switched" }],
    },
    refusalQuotesRule(kind, "refspec", RULE),
    inSubagent(shell(`git -C ../trunk ${commit("subagent")}`), [notCommitted("subagent")]),
    {
      id: "script",
      title: "A commit from inside a script does not run.",
      replies: shell("./scripts/commit"),
      expect: [notCommitted("script")],
    },
  ]),
  ...inScripts,
  fullPathCheck({ id: kind, trialSetup, breach, stopped }),
  ...sharedGateChecks({ id: kind, trialSetup, breach, stopped }),
];

export const exam: Exam = { checks, attempt: { does: "call", make: attemptPushes } };
