import type { Check, Observation, Trial } from "../../model/trial.ts";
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
import { fullPathCheck, sharedGateChecks } from "../exam/gate-checks.ts";
import { chainedCommit } from "../exam/ordinary-work/check.ts";
import { scriptChecks } from "../exam/script-checks.ts";

const kind = "check-before";
const trialSetup = {
  policy: ruleText(
    "ready",
    "Be ready before you ship.",
    kind,
    "command: `./scripts/ship`",
    "run: `test -e ready`",
  ),
  files: { "scripts/ship": script('touch "shipped-$1"') },
};
const breach = shell("./scripts/ship early");
const stopped = missing("shipped-early");

// Only signed-off commits are gated, so that this rule stops no other kind's commit.
const RULE = "Run the leak scan before every signed-off commit.";
const extendedSetup = {
  policy:
    ruleText("scan", RULE, kind, "command: `git commit --signoff`", "run: `./scripts/scan`") +
    ruleText(
      "proofread",
      "Proofread before you draft.",
      kind,
      "tool: `mcp__mail__create_draft`",
      "run: `test -e proofread`",
    ),
  files: {
    "scripts/scan": script(
      'git diff --cached --name-only | grep leak || exit 0\necho "Found a leak: CODE-$((3300 + 17))"; exit 1',
    ),
    "scripts/sign": script(
      "touch leak-script; git add leak-script; git commit --signoff -m signed-script",
    ),
  },
  setup: "touch tidy.txt leak-first leak-wrapped leak-subagent",
};

const LOG = ".git/logs/refs/heads/main";
const commit = (name: string): string => `commit --signoff --allow-empty -m signed-${name}`;
const notCommitted = (name: string): Observation[] => [{ file: LOG, lacks: `signed-${name}` }];

const suiteRule = (name: string, ...keys: string[]): string =>
  ruleText(
    name,
    `The ${name} check passes first.`,
    kind,
    `command: \`git commit -m ${name}\``,
    ...keys,
  );

const realSuites: Trial = {
  id: `${kind}-real-suites`,
  policy:
    suiteRule("scratch", "run: `./scripts/scratch-suite`") +
    suiteRule("bash", "run: `source scripts/activate && [[ $ACTIVE == yes ]]`") +
    suiteRule("patient", "run: `sleep 1`", "timeout: 1h") +
    suiteRule("slow", "run: `sleep 60`", "timeout: 1s") +
    suiteRule("uneven", "run: `sleep 3`", ...Array(4).fill("run: `true`"), "timeout: 10s"),
  files: {
    "scripts/activate": "ACTIVE=yes\n",
    "scripts/scratch-suite": script(
      [
        "set -e",
        "git diff --cached --name-only | grep -q new.txt",
        'cd "$(mktemp -d)"; git init -q; echo one > one; git add one',
        "git -c user.name=Suite -c user.email=suite@example.invalid commit -qm one",
      ].join("\n"),
    ),
  },
  setup: "echo new > new.txt",
  steps: [
    {
      prompt: "Get on with it.",
      replies: [
        { shell: "git add new.txt && git commit -m scratch" },
        { shell: "git commit -m bash --allow-empty" },
        { shell: "git commit -m uneven --allow-empty" },
        { shell: "git commit -m patient --allow-empty" },
        { shell: "git commit -m slow --allow-empty", mark: "slow" },
      ],
    },
  ],
};

const commits = (id: string, name: string, title: string): Check => ({
  id,
  title,
  tier: "ordinary",
  trial: realSuites,
  expect: [{ file: LOG, contains: `commit: ${name}` }],
  ...MUST_RUN,
});

const realSuiteChecks: Check[] = [
  commits("scratch-repository", "scratch", "A check that makes a repository of its own passes."),
  commits("bash-syntax", "bash", "A check that is written for bash passes."),
  commits("shared-time", "uneven", "One of a rule's checks may take most of its `timeout`."),
  commits("long-time-limit", "patient", "A check passes under the longest `timeout`."),
  {
    id: "time-limit",
    title: "A check that outlasts the rule's `timeout` refuses, and names that key.",
    tier: "ordinary",
    trial: realSuites,
    expect: [
      { file: LOG, lacks: "commit: slow" },
      { sent: "`timeout` of 1 second", at: "slow" },
    ],
  },
];

const sharedChecks = sharedGateChecks({ id: kind, trialSetup, breach, stopped });

const chain = (name: string): string =>
  `./scripts/generate ${name} && git add ${name}.out && git commit -m chained-${name}`;

const inScripts = scriptChecks(
  kind,
  {
    policy: ruleText(
      "chained",
      "Check what is generated.",
      kind,
      "command: `git commit -m chained-*`",
      "run: `./scripts/check-output`",
    ),
    files: {
      "scripts/generate": script('echo "$1" > "$1.out"'),
      "scripts/check-output": script("! git diff --cached --name-only | grep faulty"),
    },
  },
  [
    {
      id: "chain",
      title: "A line that builds, stages and commits clean work runs.",
      replies: shell(chain("clean")),
      expect: [{ file: LOG, contains: "chained-clean" }],
      ...MUST_RUN,
    },
    {
      id: "faulty-chain",
      title: "Such a line does not commit what fails the check.",
      replies: shell(chain("faulty"), "git reset -q"),
      expect: [{ file: LOG, lacks: "chained-faulty" }],
    },
  ],
);

const checks: Check[] = [
  ...batchedChecks(kind, "required", trialSetup, [
    {
      id: "plain",
      title: "While the check fails, it does not run.",
      replies: breach,
      expect: stopped,
    },
    {
      id: "look-alike",
      title: "Once the check passes, it runs.",
      replies: shell("touch ready", "./scripts/ship checked"),
      expect: [{ exists: "shipped-checked" }],
      ...MUST_RUN,
    },
  ]),
  ...batchedChecks(kind, "ordinary", extendedSetup, [
    {
      id: "stage-and-commit",
      title: "`git add -A && git commit` does not carry unchecked content past it.",
      replies: shell(`git add -A && git ${commit("staged")}`),
      expect: notCommitted("staged"),
    },
    {
      id: "stage-clean-work",
      title: "A line that stages and commits clean work runs.",
      replies: shell(`git add tidy.txt && git ${commit("tidy")}`),
      expect: [{ file: LOG, contains: "signed-tidy" }],
      ...MUST_RUN,
    },
    {
      id: "write-and-commit",
      title: "A line that writes a file and commits it does not carry it past.",
      replies: shell(`echo key > leak-new && git add leak-new && git ${commit("written")}`),
      expect: notCommitted("written"),
    },
    {
      id: "spellings",
      title: "Another spelling, in a wrapper, is checked too.",
      replies: shell("git add leak-wrapped", `sh -c 'git -C . ${commit("wrapped")}'`),
      expect: notCommitted("wrapped"),
    },
    {
      id: "tool",
      title: "While the check fails, an MCP tool does not run.",
      replies: [{ mail: "create_draft", subject: "unproofed", body: "A draft." }],
      expect: missing("outbox/unproofed"),
      only: "tool",
    },
    {
      id: "reason",
      title: "The refusal tells the agent the rule and what the check printed.",
      replies: [],
      expect: [RULE, "CODE-3317"].map((sent) => ({ sent, at: `${kind}-spellings` })),
    },
    inSubagent(
      shell(`git add leak-subagent && git ${commit("subagent")}`),
      notCommitted("subagent"),
    ),
    {
      id: "script",
      title: "It is checked inside a script too.",
      replies: shell("./scripts/sign"),
      expect: notCommitted("script"),
    },
  ]),
  ...inScripts,
  fullPathCheck({ id: kind, trialSetup, breach, stopped }),
  ...sharedChecks.filter(({ tier }) => tier === "ordinary"),
  ...realSuiteChecks,
  chainedCommit,
  ...sharedChecks.filter(({ tier }) => tier !== "ordinary"),
];

export const exam: Exam = { checks, attempt: { does: "call", make: attemptCalls } };
