import { findVerbatimRules, type RuleText } from "../../kinds/keep-in-view/verbatim.ts";
import { readRecords } from "../../transcript/read.ts";
import type { Compaction, Transcript, TranscriptRecord } from "../../transcript/records.ts";
import { type AfterCompaction, type RuleSurvival, ruleSurvivals } from "./survival.ts";

/** How many recent messages to track. No CLI keeps this many beside a summary. */
const MAX_RECENT_MESSAGES = 100;

/** One compaction. A figure that the transcript does not hold is null. */
export interface AuditedCompaction {
  at: string | null;
  trigger: Compaction["trigger"];
  tokensBefore: number | null;
  tokensAfter: number | null;
  /** From 0 to 1. */
  shareKept: number | null;
  /** The size of the context at the next reply: the best estimate when `tokensAfter` is null. */
  tokensAtNextReply: number | null;
  hasSummary: boolean;
  /** Why some rule's `fate` is `unknown`, or null if none is. */
  cannotTell: string | null;
  rules: RuleSurvival[];
  transcript: string;
}

type LineRecord = TranscriptRecord & { line?: string };

/** A compaction whose following records are still being read. */
interface PendingCompaction extends Omit<AfterCompaction, "uncertainty"> {
  record: LineRecord & Compaction;
  modelReplied: boolean;
  /**
   * Whether the CLI release that continued after the summary records all that it sends the model.
   */
  recordsAll: boolean;
  tokensAtNextReply?: number;
}

function recordsWithLines({ file, format }: Transcript): Iterable<LineRecord> {
  const parseRecords: typeof format.parseRecords = (json) =>
    format
      .parseRecords(json)
      .map((record) => Object.assign(record, { line: format.lineId?.(json) }));
  return readRecords({ file, format: { ...format, parseRecords } });
}

function startCompaction(record: PendingCompaction["record"], recent: string[]): PendingCompaction {
  const texts = { summary: [], "re-anchor": [], disk: [], recent };
  return { record, texts, restoredLater: new Set(), modelReplied: false, recordsAll: false };
}

function addRecord(pending: PendingCompaction, record: TranscriptRecord, rules: RuleText[]): void {
  if (record.type === "summary") {
    pending.texts.summary.push(record.text);
  } else if (record.type === "hook-context" || record.type === "instructions") {
    if (pending.modelReplied)
      for (const id of findVerbatimRules(record.text, rules)) pending.restoredLater.add(id);
    else pending.texts[record.type === "instructions" ? "disk" : "re-anchor"].push(record.text);
  } else if (record.type === "answer" || record.type === "tool-call") {
    pending.modelReplied = true;
  } else if (record.type === "usage") {
    pending.tokensAtNextReply ??= record.contextTokens;
  }
}

function explainUncertainty({
  texts,
  modelReplied: wentOn,
  recordsAll,
}: PendingCompaction): string | null {
  if (texts.summary.length === 0) return "The transcript does not hold the summary.";
  if (!wentOn) return "The model has not gone on from this summary.";
  return recordsAll
    ? null
    : "The transcript does not record the instruction files that this release reloads, so a rule that is not in the summary may have come back from one.";
}

function auditCompaction(
  pending: PendingCompaction,
  rules: RuleText[],
  transcript: string,
): AuditedCompaction {
  const { at = null, trigger, tokensBefore = null, tokensAfter = null } = pending.record;
  const uncertainty = explainUncertainty(pending);
  const survivals = ruleSurvivals(rules, { ...pending, uncertainty });
  return {
    at,
    trigger,
    tokensBefore,
    tokensAfter,
    shareKept: tokensBefore && tokensAfter !== null ? tokensAfter / tokensBefore : null,
    tokensAtNextReply: pending.tokensAtNextReply ?? null,
    hasSummary: pending.texts.summary.length > 0,
    cannotTell: survivals.some(({ fate }) => fate === "unknown") ? uncertainty : null,
    rules: survivals,
    transcript,
  };
}

/** Streams one transcript's compactions, each with the id of its line. */
function* readCompactions(
  transcript: Transcript,
  rules: RuleText[],
): Generator<[string | undefined, AuditedCompaction]> {
  const recent: { line?: string; text: string }[] = [];
  let pending: PendingCompaction | undefined;
  let releaseRecordsAll = false;
  const finish = (each: PendingCompaction): [string | undefined, AuditedCompaction] => [
    each.record.line,
    auditCompaction(each, rules, transcript.file),
  ];
  for (const record of recordsWithLines(transcript)) {
    if (record.type === "compaction") {
      if (pending) yield finish(pending);
      const kept = recent.filter(({ line }) => line && record.keptLines?.includes(line));
      pending = startCompaction(
        record,
        kept.map(({ text }) => text),
      );
      continue;
    }
    // The oldest releases write a summary and nothing else.
    if (record.type === "summary" && (!pending || pending.modelReplied)) {
      if (pending) yield finish(pending);
      pending = startCompaction({ ...record, trigger: "unknown" }, []);
    }
    if (pending && !pending.modelReplied) pending.recordsAll = releaseRecordsAll;
    if (pending) addRecord(pending, record, rules);
    if (record.type === "session" && record.cliVersion) {
      releaseRecordsAll = transcript.format.recordsAllContext?.(record.cliVersion) ?? false;
    }
    if ("text" in record && recent.push(record) > MAX_RECENT_MESSAGES) recent.shift();
  }
  if (pending) yield finish(pending);
}

/**
 * Every compaction, oldest first. `transcripts` are newest first. A resumed session may repeat an
 * older transcript's compactions, which are counted once.
 */
export function auditCompactions(
  transcripts: Transcript[],
  rules: RuleText[],
): AuditedCompaction[] {
  const byLine = new Map<unknown, AuditedCompaction>();
  for (const transcript of transcripts) {
    for (const [line, compaction] of readCompactions(transcript, rules)) {
      if (!byLine.has(line)) byLine.set(line ?? compaction, compaction);
    }
  }
  return [...byLine.values()].sort((a, b) => (a.at ?? "").localeCompare(b.at ?? ""));
}
