import { closeSync, existsSync, readSync } from "node:fs";
import { join } from "node:path";
import { openRegularFile } from "../system/regular-files.ts";
import { stateFolder } from "../system/user-folders.ts";
import { type Bookmark, readRecords } from "./read.ts";
import type { Transcript, TranscriptRecord } from "./records.ts";
import { fileNameFor, readState, writeState } from "./state-file.ts";

/** A running total over a transcript. `Total` must survive JSON. */
export interface Fold<Total> {
  /** Differs whenever the same records would give another total. */
  name: string;
  start(): Total;
  add(total: Total, record: TranscriptRecord): void;
}

interface Kept<Total> {
  bookmark: Bookmark;
  /** A checksum of the bytes before the bookmark, which shows a file that was cut or replaced. */
  seal: string;
  total: Total;
}

export const foldCacheFolder = (): string => join(stateFolder(), "transcripts");

function sealAt(file: string, offset: number): string {
  const bytes = Buffer.alloc(Math.min(offset, 1024));
  const descriptor = openRegularFile(file);
  try {
    readSync(descriptor, bytes, 0, bytes.length, offset - bytes.length);
  } finally {
    closeSync(descriptor);
  }
  return fileNameFor(bytes.toString("latin1")).slice(-9);
}

/** Folds a transcript, reading only what was added since the last call. */
export function foldTranscript<Total>(transcript: Transcript, fold: Fold<Total>): Total {
  if (!existsSync(transcript.file)) return fold.start();
  const stateFile = join(foldCacheFolder(), `${fileNameFor(fold.name + transcript.file)}.json`);
  const kept = readState<Kept<Total>>(stateFile);
  const { bookmark, total } =
    kept && kept.seal === sealAt(transcript.file, kept.bookmark.offset)
      ? kept
      : { bookmark: { offset: 0, recentIds: [] }, total: fold.start() };
  const from = bookmark.offset;
  for (const record of readRecords(transcript, bookmark)) fold.add(total, record);
  if (bookmark.offset > from) {
    writeState(stateFile, { bookmark, seal: sealAt(transcript.file, bookmark.offset), total });
  }
  return total;
}
