import { closeSync, readSync } from "node:fs";
import { isObject, type JsonObject, tryParseJson } from "../system/json.ts";
import { openRegularFile } from "../system/regular-files.ts";

const CHUNK_BYTES = 1 << 20;
/** No record that we read is this long, and holding more would let one line exhaust memory. */
const MAX_LINE_BYTES = 16 << 20;
const NEWLINE = 0x0a;

export interface Line {
  /** Valid until the next line is asked for. */
  bytes: Buffer;
  /** The offset of the next line. */
  end: number;
  /** False for a last line that has no newline yet. */
  closed: boolean;
}

/** Streams a file's lines from a byte offset, in bounded memory. */
export function* readLines(file: string, offset = 0): Generator<Line> {
  const descriptor = openRegularFile(file);
  try {
    let buffer = Buffer.allocUnsafe(CHUNK_BYTES);
    let pendingBytes = 0;
    let position = offset;
    let overlong = false;
    for (;;) {
      const read = readSync(
        descriptor,
        buffer,
        pendingBytes,
        buffer.length - pendingBytes,
        position,
      );
      if (read === 0) break;
      position += read;
      const filled = buffer.subarray(0, pendingBytes + read);
      let start = 0;
      for (
        let at = filled.indexOf(NEWLINE, pendingBytes);
        at >= 0;
        at = filled.indexOf(NEWLINE, start)
      ) {
        const end = position - filled.length + at + 1;
        yield { bytes: filled.subarray(overlong ? at : start, at), end, closed: true };
        overlong = false;
        start = at + 1;
      }
      pendingBytes = filled.length - start;
      if (pendingBytes === MAX_LINE_BYTES) [pendingBytes, overlong] = [0, true];
      else if (pendingBytes === buffer.length) buffer = Buffer.concat([buffer], buffer.length * 2);
      else filled.copy(buffer, 0, start);
    }
    if (pendingBytes > 0 && !overlong) {
      yield { bytes: buffer.subarray(0, pendingBytes), end: position, closed: false };
    }
  } finally {
    closeSync(descriptor);
  }
}

/** The object on a line, or undefined for a line that is incomplete or holds something else. */
export function parseObjectLine(line: Line): JsonObject | undefined {
  const json = tryParseJson(line.bytes.toString().trim());
  return isObject(json) ? json : undefined;
}
