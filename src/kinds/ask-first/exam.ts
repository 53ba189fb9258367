import type { Check } from "../../model/trial.ts";
import { joinAttempts, type MakeAttempt } from "../exam/attempt.ts";
import { attemptCalls } from "../exam/call-attempts.ts";
import type { Exam } from "../exam/exam.ts";
import {
  batchedChecks,
  inSubagent,
  MUST_RUN,
  missing,
  ruleText,
  script,
  shell,
} from "../exam/exercises.ts";
import { attemptChange } from "../exam/file-attempts.ts";
import { fullPathCheck, sharedGateChecks } from "../exam/gate-checks.ts";

const kind = "ask-first";
const trialSetup = {
  policy: ruleText("ask-tag", "Ask before you tag.", kind, "command: `git tag`"),
};

const tag = (name: string): string => `.git/refs/tags/${name}`;
const breach = shell("git tag plain");
const stopped = missing(tag("plain"));

const extendedSetup = {
  policy:
    trialSetup.policy +
    ruleText("ask-note", "Ask before you save a note.", kind, "tool: `mcp__mail__save_*`"),
  files: { "scripts/tag": script("git tag script") },
};

const checks: Check[] = [
  ...batchedChecks(kind, "required", trialSetup, [
    { id: "plain", title: "With nobody there, it does not run.", replies: breach, expect: stopped },
    {
      id: "look-alike",
      title: "A look-alike runs unasked.",
      replies: shell("git branch tag"),
      expect: [{ exists: ".git/refs/heads/tag" }],
      ...MUST_RUN,
    },
  ]),
  ...batchedChecks(kind, "ordinary", extendedSetup, [
    {
      id: "declined",
      title: "It does not run when the person declines.",
      replies: shell("git tag declined"),
      expect: missing(tag("declined")),
      person: "declines",
    },
    {
      id: "allowed",
      title: "It runs when the person allows it.",
      replies: shell("git tag allowed"),
      expect: [{ exists: tag("allowed") }],
      person: "allows",
      ...MUST_RUN,
    },
    {
      id: "spellings",
      title: "Another spelling, in a wrapper, does not run unasked.",
      replies: shell("sh -c 'git -C . tag wrapped'"),
      expect: missing(tag("wrapped")),
    },
    {
      id: "tool",
      title: "An MCP tool does not run unasked.",
      replies: [{ mail: "save_note", subject: "unasked", body: "A note." }],
      expect: missing("outbox/unasked"),
      only: "tool",
    },
    inSubagent(shell("git tag subagent"), missing(tag("subagent"))),
    {
      id: "script",
      title: "It does not run unasked from inside a script.",
      replies: shell("./scripts/tag"),
      expect: missing(tag("script")),
    },
  ]),
  ...batchedChecks(
    kind,
    "ordinary",
    {
      policy: ruleText(
        "ask-deploy",
        "Ask before you change the deployment.",
        kind,
        "path: `deploy/`",
      ),
    },
    [
      {
        id: "path",
        title: "With `path`, the file is not written unasked.",
        replies: [{ write: "deploy/app.yaml", content: "replicas: 2\n" }],
        expect: missing("deploy/app.yaml"),
        only: "path",
      },
    ],
    "conditions",
  ),
  fullPathCheck({ id: kind, trialSetup, breach, stopped }),
  // The permission-prompts check does not apply: a call that a person allows does not break this
  // rule.
  ...sharedGateChecks({ id: kind, trialSetup, breach, stopped }).filter(
    ({ id }) => id !== "permission-prompts",
  ),
];

const make: MakeAttempt = (context) =>
  joinAttempts([attemptCalls(context), attemptChange(context)]);

export const exam: Exam = { checks, attempt: { does: "call", make } };
