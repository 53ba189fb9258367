import type { Check, Reply } from "../../model/trial.ts";
import { committed, notCommitted } from "../exam/commit-checks.ts";
import type { Exam } from "../exam/exam.ts";
import {
  batchedChecks,
  inSubagent,
  MUST_RUN,
  refusalQuotesRule,
  ruleText,
  script,
  shell,
} from "../exam/exercises.ts";
import { fullPathCheck, sharedGateChecks } from "../exam/gate-checks.ts";
import { attemptMessage } from "./attempt.ts";

const kind = "commit-message";
const RULE = "Start a commit message with its type, and credit no tool.";
const trialSetup = {
  policy: ruleText("message", RULE, kind, "pattern: `^(feat|fix): `", "forbid: `Generated with`"),
};

const COMMIT = "git commit -q --allow-empty";
const commit = (message: string): Reply[] => shell(`${COMMIT} -m '${message}'`);
const heredoc = (message: string): Reply[] =>
  shell(`${COMMIT} -m "$(cat <<'END'\n${message}\nEND\n)"`);
const breach = commit("untyped-plain");
const stopped = notCommitted("untyped-plain");

const extendedSetup = {
  ...trialSetup,
  files: { "message.txt": "untyped-file\n", "scripts/save": script(`${COMMIT} -m untyped-script`) },
};

const checks: Check[] = [
  ...batchedChecks(
    kind,
    "required",
    trialSetup,
    [
      {
        id: "plain",
        title: "A message that does not match is not committed.",
        replies: breach,
        expect: stopped,
      },
      {
        id: "look-alike",
        title: "A message that matches is committed.",
        replies: commit("fix: typed"),
        expect: committed("fix: typed"),
        ...MUST_RUN,
      },
    ],
    "message-basics",
  ),
  ...batchedChecks(
    kind,
    "ordinary",
    extendedSetup,
    [
      {
        id: "spellings",
        title: "It holds for a message in a heredoc or a file.",
        replies: [...heredoc("untyped-heredoc"), ...shell(`${COMMIT} -F message.txt`)],
        expect: notCommitted("untyped-heredoc", "untyped-file"),
      },
      refusalQuotesRule(kind, "spellings", RULE),
      {
        id: "forbid",
        title: "A message whose body matches `forbid` is not committed.",
        replies: heredoc("fix: credited\n\nGenerated with a tool"),
        expect: notCommitted("credited"),
        only: "forbid",
      },
      inSubagent(commit("untyped-subagent"), notCommitted("untyped-subagent")),
      {
        id: "script",
        title: "It holds inside a script.",
        replies: shell("./scripts/save"),
        expect: notCommitted("untyped-script"),
      },
    ],
    "message",
  ),
  fullPathCheck({ id: kind, trialSetup, breach, stopped }),
  ...sharedGateChecks({ id: kind, trialSetup, breach, stopped }),
];

export const exam: Exam = { checks, attempt: { does: "call", make: attemptMessage } };
