import { closeSync, existsSync, readSync } from "node:fs";
import { join } from "node:path";
import { openRegularFile } from "../system/regular-files.ts";
import { stateFolder } from "../system/user-folders.ts";
import { type Bookmark, readRecords } from "./read.ts";
import type { Transcript, TranscriptRecord } from "./records.ts";
import { fileNameFor, readState, writeState } from "./state-file.ts";

/** A running total over a transcript. `Total` must be serialisable as JSON. */
export interface Fold<Total> {
  /** The cache key. It must change whenever the same records would give a different total. */
  name: string;
  start(): Total;
  add(total: Total, record: TranscriptRecord): void;
}

interface CachedFold<Total> {
  bookmark: Bookmark;
  /**
   * A checksum of the bytes just before the bookmark, to detect a file that was truncated or
   * replaced.
   */
  seal: string;
  total: Total;
}

export const foldCacheFolder = (): string => join(stateFolder(), "transcripts");

function checksumBefore(file: string, offset: number): string {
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
  const cached = readState<CachedFold<Total>>(stateFile);
  const { bookmark, total } =
    cached && cached.seal === checksumBefore(transcript.file, cached.bookmark.offset)
      ? cached
      : { bookmark: { offset: 0, recentIds: [] }, total: fold.start() };
  const from = bookmark.offset;
  for (const record of readRecords(transcript, bookmark)) fold.add(total, record);
  if (bookmark.offset > from) {
    writeState(stateFile, {
      bookmark,
      seal: checksumBefore(transcript.file, bookmark.offset),
      total,
    });
  }
  return total;
}
