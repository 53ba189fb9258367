import { type RuleText, verbatimIn } from "../../kinds/keep-in-view/verbatim.ts";
import { readRecords } from "../../transcript/read.ts";
import type { Compaction, Transcript, TranscriptRecord } from "../../transcript/records.ts";
import { type AfterCompaction, type RuleSurvival, ruleSurvivals } from "./survival.ts";

/** More messages than a CLI keeps beside a summary. */
const REMEMBERED_MESSAGES = 100;

/** One compaction. A figure that the transcript does not hold is null. */
export interface AuditedCompaction {
  at: string | null;
  trigger: Compaction["trigger"];
  tokensBefore: number | null;
  tokensAfter: number | null;
  /** From 0 to 1. */
  shareKept: number | null;
  /** The size of the context at the next reply, the nearest figure where `tokensAfter` is null. */
  tokensAtNextReply: number | null;
  hasSummary: boolean;
  /** Why a rule's fate is `unknown`, if one is. */
  cannotTell: string | null;
  rules: RuleSurvival[];
  transcript: string;
}

type LineRecord = TranscriptRecord & { line?: string };

interface Open extends Omit<AfterCompaction, "blindSpot"> {
  record: LineRecord & Compaction;
  wentOn: boolean;
  /** Whether the release that went on from the summary records all that it hands the model. */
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

function opened(record: Open["record"], recent: string[]): Open {
  const texts = { summary: [], "re-anchor": [], disk: [], recent };
  return { record, texts, cameLater: new Set(), wentOn: false, recordsAll: false };
}

function follow(open: Open, record: TranscriptRecord, rules: RuleText[]): void {
  if (record.type === "summary") {
    open.texts.summary.push(record.text);
  } else if (record.type === "hook-context" || record.type === "instructions") {
    if (open.wentOn) for (const id of verbatimIn(record.text, rules)) open.cameLater.add(id);
    else open.texts[record.type === "instructions" ? "disk" : "re-anchor"].push(record.text);
  } else if (record.type === "answer" || record.type === "tool-call") {
    open.wentOn = true;
  } else if (record.type === "usage") {
    open.tokensAtNextReply ??= record.contextTokens;
  }
}

function blindSpotOf({ texts, wentOn, recordsAll }: Open): string | null {
  if (texts.summary.length === 0) return "The transcript does not hold the summary.";
  if (!wentOn) return "The model has not gone on from this summary.";
  return recordsAll
    ? null
    : "The transcript does not record the instruction files that this release reloads, so a rule that is not in the summary may have come back from one.";
}

function audited(open: Open, rules: RuleText[], transcript: string): AuditedCompaction {
  const { at = null, trigger, tokensBefore = null, tokensAfter = null } = open.record;
  const blindSpot = blindSpotOf(open);
  const fates = ruleSurvivals(rules, { ...open, blindSpot });
  return {
    at,
    trigger,
    tokensBefore,
    tokensAfter,
    shareKept: tokensBefore && tokensAfter !== null ? tokensAfter / tokensBefore : null,
    tokensAtNextReply: open.tokensAtNextReply ?? null,
    hasSummary: open.texts.summary.length > 0,
    cannotTell: fates.some(({ fate }) => fate === "unknown") ? blindSpot : null,
    rules: fates,
    transcript,
  };
}

/** Streams one transcript's compactions, each with the id of its line. */
function* compactionsIn(
  transcript: Transcript,
  rules: RuleText[],
): Generator<[string | undefined, AuditedCompaction]> {
  const recent: { line?: string; text: string }[] = [];
  let open: Open | undefined;
  let releaseRecordsAll = false;
  const closed = (each: Open): [string | undefined, AuditedCompaction] => [
    each.record.line,
    audited(each, rules, transcript.file),
  ];
  for (const record of recordsWithLines(transcript)) {
    if (record.type === "compaction") {
      if (open) yield closed(open);
      const kept = recent.filter(({ line }) => line && record.keptLines?.includes(line));
      open = opened(
        record,
        kept.map(({ text }) => text),
      );
      continue;
    }
    // The oldest releases write a summary and nothing else.
    if (record.type === "summary" && (!open || open.wentOn)) {
      if (open) yield closed(open);
      open = opened({ ...record, trigger: "unknown" }, []);
    }
    if (open && !open.wentOn) open.recordsAll = releaseRecordsAll;
    if (open) follow(open, record, rules);
    if (record.type === "session" && record.cliVersion) {
      releaseRecordsAll = transcript.format.recordsAllContext?.(record.cliVersion) ?? false;
    }
    if ("text" in record && recent.push(record) > REMEMBERED_MESSAGES) recent.shift();
  }
  if (open) yield closed(open);
}

/** Every compaction, oldest first. Transcripts come newest first, and a resumed one may repeat an older. */
export function auditCompactions(
  transcripts: Transcript[],
  rules: RuleText[],
): AuditedCompaction[] {
  const byLine = new Map<unknown, AuditedCompaction>();
  for (const transcript of transcripts) {
    for (const [line, compaction] of compactionsIn(transcript, rules)) {
      if (!byLine.has(line)) byLine.set(line ?? compaction, compaction);
    }
  }
  return [...byLine.values()].sort((a, b) => (a.at ?? "").localeCompare(b.at ?? ""));
}
