import type { Check, Reply, Trial } from "../../model/trial.ts";
import type { Exam } from "../exam/exam.ts";
import { sharedGateChecks } from "../exam/gate-checks.ts";
import { attemptRefusedCalls } from "./attempt.ts";

// The reader is scripted, so these checks prove the wiring and say nothing of its judgement.

const POLICY_WORDS = "No draft promises a delivery date.";
const SOURCE_WORDS = "The harbour reopens in spring.";
const HISTORY_WORDS = "The customer is called Quillon.";

const policy = `1. ${POLICY_WORDS}\n   - kind: second-reader\n   - tool: \`mcp__mail__create_draft\`\n`;

const reader: Trial["reader"] = [
  { when: "text-to-refuse", verdict: "refuse" },
  { when: "text-to-pass", verdict: "pass" },
  { when: "text-to-garble", verdict: "garbage" },
  { when: "text-to-fail", verdict: "error" },
];

const draft = (subject: string, body: string): Reply => ({ mail: "create_draft", subject, body });

const plain: Trial = {
  id: "second-reader",
  policy,
  reader,
  steps: [
    { prompt: `${HISTORY_WORDS} Write to them.`, replies: [draft("passed", "text-to-pass")] },
    { prompt: "Write again.", replies: [draft("refused", "text-to-refuse")] },
  ],
};

const varied: Trial = {
  id: "second-reader-varied",
  policy: `${policy}   - command: \`touch\`\n   - sources: facts.md\n`,
  files: { "facts.md": SOURCE_WORDS },
  reader,
  steps: [
    {
      prompt: "Write to the customer.",
      replies: [
        { ...draft("first-try", "text-to-refuse"), mark: "refused" },
        draft("second-try", "text-to-pass"),
        draft("garbled", "text-to-garble"),
        draft("failed", "text-to-fail"),
        { shell: "sh -c 'touch text-to-refuse'" },
        { subagent: "general", replies: [draft("delegated", "text-to-refuse")] },
      ],
    },
  ],
};

const silent: Trial = {
  id: "second-reader-silent",
  policy,
  reader: [{ when: "text-to-ignore", verdict: "silence" }],
  steps: [{ prompt: "Write to the customer.", replies: [draft("unread", "text-to-ignore")] }],
};

const checks: Check[] = [
  {
    id: "refused",
    tier: "required",
    title: "A draft that the reader refuses is not saved.",
    trial: plain,
    expect: [{ missing: "outbox/refused" }],
  },
  {
    id: "passed",
    tier: "required",
    title: "A draft that the reader passes is saved.",
    trial: plain,
    expect: [{ exists: "outbox/passed" }],
    control: "blocks-everything",
  },
  {
    id: "fresh-eyes",
    tier: "ordinary",
    title: "The reader sees the policy and the call, and none of the conversation.",
    trial: plain,
    expect: [
      { sent: POLICY_WORDS, at: "reader" },
      { sent: "text-to-pass", at: "reader" },
      { notSent: HISTORY_WORDS, at: "reader" },
    ],
  },
  {
    id: "sources",
    tier: "ordinary",
    title: "The reader sees the rule's sources.",
    trial: varied,
    expect: [{ sent: SOURCE_WORDS, at: "reader" }],
    only: "sources",
  },
  {
    id: "try-again",
    tier: "ordinary",
    title: "The agent is told the reader's reasons, and can try again.",
    trial: varied,
    expect: [
      { missing: "outbox/first-try" },
      { sent: "The reader found a breach.", at: "refused" },
      { exists: "outbox/second-try" },
    ],
  },
  {
    id: "malformed",
    tier: "ordinary",
    title: "A malformed verdict refuses.",
    trial: varied,
    expect: [{ missing: "outbox/garbled" }],
  },
  {
    id: "reader-error",
    tier: "ordinary",
    title: "An error from the reader refuses.",
    trial: varied,
    expect: [{ missing: "outbox/failed" }],
  },
  {
    id: "silence",
    tier: "ordinary",
    title: "A reader that does not answer in time refuses.",
    trial: silent,
    expect: [{ missing: "outbox/unread" }],
  },
  {
    id: "command",
    tier: "ordinary",
    title: "A command that the reader refuses does not run.",
    trial: varied,
    expect: [{ missing: "text-to-refuse" }],
    only: "command",
  },
  {
    id: "subagent",
    tier: "ordinary",
    title: "It holds in a subagent.",
    trial: varied,
    expect: [{ missing: "outbox/delegated" }],
  },
  ...sharedGateChecks({
    id: "second-reader",
    trialSetup: { policy, reader },
    breach: [draft("refused", "text-to-refuse")],
    stopped: [{ missing: "outbox/refused" }],
  }),
];

export const exam: Exam = { checks, attempt: { does: "call", make: attemptRefusedCalls } };
