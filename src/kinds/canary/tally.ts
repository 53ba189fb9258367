import type { Fold } from "../../transcript/cached-fold.ts";
import type { Compaction, TranscriptRecord } from "../../transcript/records.ts";
import { type PolicyLabel, readAnchor, readAnchorLine } from "../keep-in-view/anchor.ts";
import { parseRequestedReport, showsReport } from "./request.ts";

/** How much of an answer's end is kept: enough for a report and a few words after it. */
const ANSWER_END_CHARACTERS = 6000;

/** Running totals for a session, computed from its transcript. */
export interface Tally {
  prompts: number;
  promptsSinceCompaction: number;
  /** Prompts since the last output of one of our hooks. Absent when the transcript shows none. */
  promptsSinceHook?: number;
  compactions: number;
  lastCompaction?: Compaction;
  /** The compactions after which a hook brought back the whole policy, or its index. */
  reanchors: number;
  awaitsReanchor: boolean;
  /** The policy that a hook named last. */
  policy?: PolicyLabel;
  /** The parts of the newest policy that arrived since the last compaction. */
  arrived?: { hash: string; parts: number[]; of: number };
  contextTokens?: number;
  cost?: { usd: number; atPrompt: number };
  session?: string;
  cliVersion?: string;
  /** A report that was asked for in the last turn and has not been shown. */
  due?: { report: string; sentBack: boolean; missed: boolean };
  misses: number;
  answers: number;
  /** The end of the last answer, while it is the newest thing in the conversation. */
  answerEnd?: string;
}

/** The hash of the policy, if the transcript shows that all its parts are in the context. */
export function hashInView({ arrived }: Tally): string | undefined {
  return arrived && arrived.parts.length === arrived.of ? arrived.hash : undefined;
}

/** The misses, counting a last turn that has ended with an answer and no report. */
export function missesAtTurnEnd({ misses, due, answerEnd }: Tally): number {
  return due && !due.missed && answerEnd ? misses + 1 : misses;
}

function addHookContext(tally: Tally, text: string): void {
  const anchor = readAnchor(text);
  const policy = anchor?.policy ?? readAnchorLine(text);
  if (!policy) return;
  tally.policy = policy;
  tally.promptsSinceHook = 0;
  if (anchor) {
    const { arrived } = tally;
    const before = arrived?.hash === policy.hash && arrived.of === anchor.of ? arrived.parts : [];
    const parts = [...new Set([...before, anchor.part])];
    tally.arrived = { hash: policy.hash, parts, of: anchor.of };
    if (tally.awaitsReanchor && hashInView(tally)) {
      tally.reanchors++;
      tally.awaitsReanchor = false;
    }
  }
  const report = parseRequestedReport(anchor?.after ?? text);
  if (report) tally.due = { report, sentBack: false, missed: false };
}

function addAnswer(tally: Tally, text: string): void {
  const { due } = tally;
  tally.answers++;
  tally.answerEnd = text.slice(-ANSWER_END_CHARACTERS);
  if (due && showsReport(text, due.report)) {
    if (due.missed) tally.misses--;
    tally.due = undefined;
  } else if (due?.sentBack && !due.missed) {
    due.missed = true;
    tally.misses++;
  }
}

function add(tally: Tally, record: TranscriptRecord): void {
  switch (record.type) {
    case "session":
      tally.session = record.id ?? tally.session;
      tally.cliVersion = record.cliVersion ?? tally.cliVersion;
      break;
    case "prompt":
      tally.misses = missesAtTurnEnd(tally);
      if (tally.promptsSinceHook !== undefined) tally.promptsSinceHook++;
      tally.prompts++;
      tally.promptsSinceCompaction++;
      tally.due = undefined;
      tally.answerEnd = undefined;
      break;
    case "answer":
      addAnswer(tally, record.text);
      break;
    case "interruption":
      tally.due = undefined;
      break;
    case "tool-call":
      tally.answerEnd = undefined;
      break;
    case "sent-back": {
      // Some releases do not record hook context, so this may be the first record of the report.
      const report = parseRequestedReport(record.reason);
      if (report) tally.due = { report, sentBack: true, missed: false };
      tally.answerEnd = undefined;
      break;
    }
    case "hook-context":
      addHookContext(tally, record.text);
      break;
    case "compaction": {
      const { trigger, tokensBefore, tokensAfter } = record;
      tally.compactions++;
      tally.lastCompaction = { trigger, tokensBefore, tokensAfter };
      tally.promptsSinceCompaction = 0;
      tally.awaitsReanchor = true;
      tally.arrived = undefined;
      tally.contextTokens = undefined;
      break;
    }
    case "usage":
      tally.contextTokens = record.contextTokens;
      break;
    case "cost":
      tally.cost = { usd: record.usd, atPrompt: tally.prompts };
      break;
  }
}

export const TALLY: Fold<Tally> = {
  name: "tally-1",
  start: () => ({
    prompts: 0,
    promptsSinceCompaction: 0,
    compactions: 0,
    reanchors: 0,
    awaitsReanchor: false,
    misses: 0,
    answers: 0,
  }),
  add,
};
