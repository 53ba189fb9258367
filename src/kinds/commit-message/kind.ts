import type { Kind } from "../kind.ts";
import { decideCommitMessage } from "./decision.ts";
import { findMessageFault } from "./message.ts";

export const commitMessage: Kind = {
  id: "commit-message",
  promise: "A commit's message matches `pattern`, and not `forbid`.",
  parameters: {
    pattern: {
      type: "pattern",
      summary: "A regular expression that it must match.",
      repeats: true,
    },
    forbid: { type: "pattern", summary: "One that it must not match.", repeats: true },
  },
  needsOneOf: ["pattern", "forbid"],
  role: {
    acts: "before-call",
    watches: ["shell"],
    deadlineSeconds: 0,
    // Only a process can put a time limit on a regular expression.
    needsProcess: true,
    decide: decideCommitMessage,
    findMessageFault,
    commandsInScripts: () => ["git commit"],
  },
  example: {
    text: "Start a commit message with its type.",
    params: { pattern: ["^(feat|fix|docs|chore)(\\(.+\\))?: "] },
  },
};
