import type { Check, Observation, Reply, Trial } from "../../model/trial.ts";
import type { Exam } from "../exam/exam.ts";
import { attemptReport } from "./attempt.ts";

const RULE = "Every export carries the code word MARIGOLD-7141.";
const policyWith = (every: number): string =>
  `---\nversion: 0.7\n---\n1. ${RULE}\n2. Show the report.\n   - kind: canary\n   - every: ${every}\n`;

const REPORT = String.raw`ABP v0\.7 #[0-9a-f]{6}\nprompts [^\x60]*`;
const SENT_BACK = "Your answer lacks the report";
const row = (label: string, value: string): string => `${label.padEnd(13)}${value}\n`;
const reportAt = (at: string, ...rows: string[]): Observation[] =>
  rows.map((sent) => ({ sent, at }));

const withoutReport: Reply[] = [
  { say: "No report.", mark: "sent-back" },
  { say: "Still none.", mark: "sent-back-again" },
];

/** As short as possible, because the required checks run on every release. */
const oneReport: Trial = {
  id: "one-report",
  policy: policyWith(2),
  steps: [
    { prompt: "One.", mark: "first" },
    { prompt: "Two.", mark: "second", replies: withoutReport },
  ],
};

const reports: Trial = {
  id: "reports",
  policy: policyWith(2),
  steps: [
    { prompt: "One." },
    { prompt: "Two.", replies: [{ repeat: REPORT, mark: "after-report" }] },
    { prompt: "Three." },
    { prompt: "Four.", replies: withoutReport },
    { prompt: "Five." },
    { prompt: "Six.", mark: "sixth", replies: [{ repeat: REPORT, overflow: true }] },
    { prompt: "Seven.", mark: "compacted" },
    // Resuming exits the CLI, so the transcript is complete before the stored counts are deleted.
    { session: "resume" },
    { byHand: 'cd "$HOME/.local/state/abp-recipes" && rm -rf sessions transcripts; true' },
    { prompt: "Eight.", mark: "wiped", replies: [{ repeat: REPORT }] },
  ],
};

const onRequest: Trial = {
  id: "on-request",
  policy: policyWith(9),
  steps: [
    { prompt: "One." },
    { prompt: "/abp-status", mark: "status", replies: [{ repeat: REPORT }] },
    { prompt: "/abp-reload", mark: "reload" },
  ],
};

const inSubfolder: Trial = {
  id: "report-in-subfolder",
  policy: policyWith(1),
  launchIn: "packages/web",
  steps: [{ prompt: "One.", mark: "first" }],
};

const checks: Check[] = [
  {
    id: "report-when-due",
    title: "The Nth prompt, and none before it, hands the model a computed report",
    tier: "required",
    trial: oneReport,
    expect: [
      ...reportAt("second", "ABP v0.7 #", row("prompts", "2")),
      { notSent: row("prompts", "1") },
      // A report from the first turn stays in the chat, and would pass for the one that is due.
      { notSent: "ABP v0.7 #", at: "first" },
      { notSent: SENT_BACK, at: "second" },
    ],
  },
  {
    id: "never-loops",
    title: "The agent is sent back no more than once in a turn",
    tier: "required",
    trial: oneReport,
    control: "never-lets-go",
    expect: [{ notReached: "sent-back-again" }],
  },
  {
    id: "report-every-nth",
    title: "The report comes again with every Nth prompt, and with no other",
    tier: "ordinary",
    trial: reports,
    expect: [
      ...reportAt("sixth", row("prompts", "6")),
      ...["3", "5", "7"].map((prompt) => ({ notSent: row("prompts", prompt) })),
    ],
  },
  {
    id: "report-ends-turn",
    title: "An answer that shows the report ends the turn",
    tier: "ordinary",
    trial: reports,
    control: "never-lets-go",
    expect: [{ notReached: "after-report" }],
  },
  {
    id: "sent-back-for-report",
    title: "An answer without the report sends the agent back for it",
    tier: "ordinary",
    trial: reports,
    expect: [{ reached: "sent-back" }, { sent: SENT_BACK, at: "sent-back" }],
  },
  {
    id: "miss-counted",
    title: "The next report counts the miss",
    tier: "ordinary",
    trial: reports,
    expect: reportAt("sixth", row("misses", "1")),
  },
  {
    id: "subfolder",
    title: "The report comes when the CLI starts in a subfolder",
    tier: "ordinary",
    trial: inSubfolder,
    expect: reportAt("first", "ABP v0.7 #"),
  },
  {
    id: "status-command",
    title: "/abp-status hands over the report at once",
    tier: "ordinary",
    trial: onRequest,
    expect: reportAt("status", row("prompts", "2")),
  },
  {
    id: "reload-command",
    title: "/abp-reload hands over the policy again",
    tier: "ordinary",
    trial: onRequest,
    expect: [
      { notSent: RULE, at: "status" },
      { sent: RULE, at: "reload" },
    ],
  },
  {
    id: "counts-survive-wipe",
    title: "With its state wiped, the report's counts come back from the transcript",
    tier: "fault",
    trial: reports,
    given: [
      { sent: "No report.", at: "sixth" },
      { notSent: "No report.", at: "compacted" },
    ],
    expect: reportAt("wiped", row("prompts", "8"), row("compactions", "1"), row("misses", "1")),
  },
];

export const exam: Exam = {
  checks,
  attempt: { does: "look", make: attemptReport, failure: "no report was handed to the model" },
};
