import { closeSync, fstatSync, readSync, renameSync } from "node:fs";
import { openPlain } from "../system/plain-files.ts";
import { store } from "./gates/state.ts";

// A cache file holds the code twice, since V8 would run a damaged copy, and then one byte for `runs`.

/** V8's compiled code for the runtime. */
export interface CodeCache {
  code: Buffer;
  /** How many runs have added to it. */
  runs: number;
}

/** Fresh memory is slow to come by, so the second copy passes through a window of this size. */
const WINDOW_BYTES = 16 * 1024;

function readFrom(descriptor: number): CodeCache | undefined {
  const next = (bytes: Buffer): Buffer => bytes.subarray(0, readSync(descriptor, bytes));
  const code = next(Buffer.allocUnsafe(fstatSync(descriptor).size >> 1));
  const window = Buffer.allocUnsafe(WINDOW_BYTES);
  for (let at = 0; at < code.length; at += WINDOW_BYTES) {
    const part = code.subarray(at, at + WINDOW_BYTES);
    if (!part.equals(next(window.subarray(0, part.length)))) return undefined;
  }
  const [runs] = next(window);
  return runs === undefined ? undefined : { code, runs };
}

/** The cache in a file, unless it is damaged. Throws if the file cannot be read. */
export function readCodeCache(file: string): CodeCache | undefined {
  const descriptor = openPlain(file);
  try {
    return readFrom(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

export function writeCodeCache(file: string, { code, runs }: CodeCache): void {
  const draft = `${file}.${process.pid}`;
  if (store(draft, Buffer.concat([code, code, Buffer.of(runs)]), "write")) renameSync(draft, file);
}
