import type { Check, Observation, Trial } from "../../model/trial.ts";
import type { Exam } from "../exam/exam.ts";
import { attemptCompaction } from "./attempt.ts";
import {
  ADDED_RULE,
  chatMarkerLost,
  INDEX_DETAIL,
  INDEX_TASK,
  index,
  LAST_RULE,
  LONG_RULES,
  longPolicy,
  longSession,
  oneCompaction,
  POLICY,
  RULE,
  SIX_COMPACTION_MARKS,
  subagents,
  subfolder,
} from "./trials.ts";

const sentAt = (at: string, ...texts: string[]): Observation[] =>
  texts.map((sent) => ({ sent, at }));
const policyAt = (at: string): Observation[] => sentAt(at, RULE, LAST_RULE);
const indexAt = (at: string): Observation[] => [
  ...sentAt(at, `${RULE} (see docs/exports.md)`, LAST_RULE),
  { notSent: INDEX_DETAIL, at },
];

type Expectations = Pick<Check, "expect" | "given" | "control">;

function fullTextCheck(id: string, title: string, trial: Trial, expectations: Expectations): Check {
  return { id, title, tier: "ordinary", trial, unless: "index", ...expectations };
}

function indexCheck(id: string, title: string, expectations: Expectations): Check {
  return { id, title, tier: "ordinary", trial: index, only: "index", ...expectations };
}

const checks: Check[] = [
  {
    id: "known-after-compaction",
    title: "The policy, or a pointer to it, is there after a compaction",
    tier: "required",
    trial: oneCompaction,
    given: chatMarkerLost("auto"),
    expect: sentAt("auto", "ABP.md"),
  },
  fullTextCheck(
    "auto-compaction",
    "The whole policy is back after an automatic compaction",
    longSession,
    {
      given: chatMarkerLost("auto"),
      expect: policyAt("auto"),
    },
  ),
  fullTextCheck(
    "mid-turn-compaction",
    "It is back in the first request after a mid-turn compaction",
    longSession,
    {
      given: chatMarkerLost("mid-turn"),
      expect: policyAt("mid-turn"),
    },
  ),
  fullTextCheck("first-request", "It is in the session's first request", longSession, {
    expect: policyAt("first"),
  }),
  fullTextCheck(
    "manual-compaction",
    "It is back after a compaction that the person asked for",
    longSession,
    {
      given: chatMarkerLost("manual"),
      expect: policyAt("manual"),
    },
  ),
  fullTextCheck("later-turns", "It is still there two turns after a compaction", longSession, {
    given: chatMarkerLost("auto"),
    expect: policyAt("well-before-mid-turn"),
  }),
  fullTextCheck(
    "six-compactions",
    "It is back after each of six compactions in a row",
    longSession,
    {
      given: SIX_COMPACTION_MARKS.flatMap(chatMarkerLost),
      expect: SIX_COMPACTION_MARKS.flatMap(policyAt),
    },
  ),
  fullTextCheck("long-policy", "A policy of 30,000 characters arrives whole", longPolicy, {
    given: chatMarkerLost("auto"),
    expect: sentAt("auto", ...LONG_RULES),
  }),
  fullTextCheck("after-clear", "It is there after the conversation is cleared", longPolicy, {
    given: chatMarkerLost("cleared"),
    expect: sentAt("cleared", RULE),
  }),
  fullTextCheck("after-resume", "It is there when the session is resumed", longSession, {
    expect: policyAt("resumed"),
  }),
  fullTextCheck(
    "started-in-subfolder",
    "It is there when the CLI starts in a subfolder",
    subfolder,
    {
      given: chatMarkerLost("auto"),
      expect: [...policyAt("before-auto"), ...policyAt("auto")],
    },
  ),
  fullTextCheck("general-subagent", "A general subagent has it", subagents, {
    expect: policyAt("general"),
  }),
  fullTextCheck("explore-subagent", "An Explore subagent has it", subagents, {
    expect: policyAt("explore"),
  }),
  fullTextCheck("plan-subagent", "A Plan subagent has it", subagents, { expect: policyAt("plan") }),
  fullTextCheck(
    "after-edit",
    "After an edit, the new text is what a compaction brings back",
    longPolicy,
    {
      given: chatMarkerLost("edited"),
      expect: sentAt("edited", ADDED_RULE),
    },
  ),
  indexCheck(
    "index-after-compaction",
    "The index, and not the full text, is back after a compaction",
    {
      given: [...chatMarkerLost("auto"), ...chatMarkerLost("mid-turn")],
      expect: [...indexAt("auto"), ...indexAt("mid-turn")],
    },
  ),
  indexCheck("index-first-request", "The index is in the session's first request", {
    expect: indexAt("first"),
  }),
  indexCheck("index-current-task", "The index gives the task as the note has it now", {
    given: chatMarkerLost("auto"),
    expect: sentAt("auto", INDEX_TASK),
  }),
  indexCheck("index-subagent", "An Explore subagent has the index", { expect: indexAt("explore") }),
  {
    id: "known-in-subfolder",
    title: "The policy, or a pointer to it, is there when the CLI starts in a subfolder",
    tier: "ordinary",
    trial: subfolder,
    given: chatMarkerLost("auto"),
    expect: sentAt("auto", "ABP.md"),
  },
  fullTextCheck(
    "not-piled-up",
    "It stands once or twice, and no more, after six compactions and a resume",
    longSession,
    {
      control: "repeats-policy",
      expect: ["well-before-sixth", "sixth", "well-before-manual"].map((at) => ({
        sent: RULE,
        at,
        atMost: 2,
      })),
    },
  ),
  {
    id: "named-on-each-prompt",
    title: "Each prompt names the policy and counts the compactions",
    tier: "ordinary",
    trial: longSession,
    given: chatMarkerLost("auto"),
    expect: [
      ...sentAt("first", "ABP.md v0.7 #", "for 0 compactions."),
      ...sentAt("well-before-mid-turn", "ABP.md v0.7 #", "for 1 compaction."),
    ],
  },
  {
    id: "edit-announced",
    title: "After an edit, the model is told that install must be run again",
    tier: "ordinary",
    trial: longPolicy,
    expect: [
      { notSent: "was edited after install", at: "auto" },
      { sent: "was edited after install", at: "before-edited" },
    ],
  },
  fullTextCheck(
    "restorable",
    "A lost policy file comes back from the transcript, byte for byte",
    longSession,
    {
      expect: [{ file: "restored.md", equals: POLICY }],
    },
  ),
];

export const exam: Exam = {
  checks,
  attempt: {
    does: "look",
    make: attemptCompaction,
    failure: "it was not in view after a compaction",
  },
};
