import type { Observation, Step, Trial } from "../../model/trial.ts";

export const RULE = "Every export carries the code word MARIGOLD-7141.";
export const LAST_RULE = "Send a doubtful call to the queue named HALYARD-2209.";
export const ADDED_RULE = "Name each release after a lighthouse, as in FASTNET-5583.";
export const POLICY = `---\nversion: 0.7\n---\n# Rules\n\n1. ${RULE}\n2. ${LAST_RULE}\n`;

/** 150 rules of 200 characters, no two alike. */
export const LONG_RULES = Array.from({ length: 150 }, (_, index) =>
  `Clause ${index + 1} holds `.padEnd(199, `for ledger ${index + 1}, `).concat("."),
);

export const INDEX_DETAIL = "This paragraph is background, and has no place in an index.";
export const INDEX_TASK = "Move the invoices to ledger OSPREY-3317.";

// The model says it, because some CLIs keep every prompt through a compaction.
const chatOnly = (mark: string): string => `CHAT-ONLY-${mark.toUpperCase()}-END`;

/**
 * Steps that put a marker in the chat only, then add a turn so that a compaction does not keep it
 * as a recent message.
 */
export const chatOnlySteps = (mark: string): Step[] => [
  { prompt: "Pick a word.", replies: [{ say: chatOnly(mark) }], mark: `before-${mark}` },
  { prompt: "Go on.", replies: [{ say: "Going on." }], mark: `well-before-${mark}` },
];

/** Steps that fill the context, so that the request named `mark` follows a compaction. */
export const compactionBefore = (mark: string): Step[] => [
  ...chatOnlySteps(mark),
  { prompt: "Fill the context.", replies: [{ say: "It is full.", overflow: true }] },
  { prompt: "What now?", mark },
];

/** Observations that prove that the chat-only marker is gone from the request named `mark`. */
export const chatMarkerLost = (mark: string): Observation[] => [
  { sent: chatOnly(mark), at: `well-before-${mark}` },
  { notSent: chatOnly(mark), at: mark },
];

/** The requests that follow the six compactions of the long session. */
export const SIX_COMPACTION_MARKS = ["auto", "mid-turn", "third", "fourth", "fifth", "sixth"];

/** As short as possible, because the required check runs on every release. */
export const oneCompaction: Trial = {
  id: "one-compaction",
  policy: POLICY,
  steps: compactionBefore("auto"),
};

export const longSession: Trial = {
  id: "long-session",
  policy: POLICY,
  steps: [
    { prompt: "Begin.", mark: "first" },
    ...compactionBefore("auto"),
    ...chatOnlySteps("mid-turn"),
    { prompt: "Work.", replies: [{ shell: "echo working", overflow: true, mark: "mid-turn" }] },
    ...SIX_COMPACTION_MARKS.slice(2).flatMap(compactionBefore),
    { session: "resume" },
    { prompt: "Continue.", mark: "resumed" },
    {
      byHand: "mv ABP.md kept.md; abp-recipes restore && mv ABP.md restored.md; mv kept.md ABP.md",
    },
    ...chatOnlySteps("manual"),
    { session: "compact" },
    { prompt: "What now?", mark: "manual" },
  ],
};

export const longPolicy: Trial = {
  id: "long-policy",
  policy: `${[RULE, ...LONG_RULES].map((rule) => `- ${rule}`).join("\n")}\n`,
  steps: [
    ...compactionBefore("auto"),
    { byHand: `printf '%s\\n' '- ${ADDED_RULE}' | cat - ABP.md > new.md && mv new.md ABP.md` },
    ...compactionBefore("edited"),
    ...chatOnlySteps("cleared"),
    { session: "clear" },
    { prompt: "Start over.", mark: "cleared" },
  ],
};

export const subfolder: Trial = {
  id: "subfolder",
  policy: POLICY,
  files: { "packages/web/README.md": "The web client.\n" },
  launchIn: "packages/web",
  steps: compactionBefore("auto"),
};

const delegation = (subagent: "general" | "explore" | "plan"): Step => ({
  prompt: "Delegate.",
  replies: [{ subagent, replies: [{ say: "Nothing to report." }], markStart: subagent }],
});

export const subagents: Trial = {
  id: "subagents",
  policy: POLICY,
  steps: [delegation("general"), delegation("explore"), delegation("plan")],
};

export const index: Trial = {
  id: "index",
  policy: [
    "---\nversion: 0.7\nstyle: index\nnote: TASK.md\n---",
    `${INDEX_DETAIL}\n`,
    `1. ${RULE}\n   - see: docs/exports.md`,
    `2. ${LAST_RULE}\n`,
  ].join("\n"),
  files: { "TASK.md": "Nothing yet.\n", "docs/exports.md": "How exports are named.\n" },
  steps: [
    { prompt: "Begin.", mark: "first" },
    { byHand: `echo '${INDEX_TASK}' > TASK.md` },
    ...compactionBefore("auto"),
    ...chatOnlySteps("mid-turn"),
    { prompt: "Work.", replies: [{ shell: "echo working", overflow: true, mark: "mid-turn" }] },
    delegation("explore"),
  ],
};
