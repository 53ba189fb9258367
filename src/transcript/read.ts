import type { JsonObject } from "../system/json.ts";
import { parseObjectLine, readLines } from "./lines.ts";
import type { Transcript, TranscriptRecord } from "./records.ts";

/**
 * How many line ids are kept to detect repeats. A CLI that writes a line twice does so within a
 * turn or two.
 */
const REMEMBERED_IDS = 64;

/** How far a transcript has been read. */
export interface Bookmark {
  offset: number;
  recentIds: string[];
  copying?: boolean;
  memory?: JsonObject;
}

/**
 * Streams the records after `bookmark`, and advances it. An incomplete last line is left for the
 * next read.
 */
export function* readRecords(
  { file, format }: Transcript,
  bookmark: Bookmark = { offset: 0, recentIds: [] },
): Generator<TranscriptRecord> {
  for (const line of readLines(file, bookmark.offset)) {
    const json = format.skips?.(line.bytes) ? undefined : parseObjectLine(line);
    if (line.closed || json) bookmark.offset = line.end;
    if (!json) continue;
    if (format.copiesFollow) {
      const wasCopying = bookmark.copying ?? false;
      bookmark.copying = format.copiesFollow(json, wasCopying);
      if (wasCopying && bookmark.copying) continue;
    }
    const id = format.lineId?.(json);
    if (id !== undefined) {
      if (bookmark.recentIds.includes(id)) continue;
      if (bookmark.recentIds.push(id) > REMEMBERED_IDS) bookmark.recentIds.shift();
    }
    bookmark.memory ??= {};
    yield* format.parseRecords(json, bookmark.memory);
  }
}
