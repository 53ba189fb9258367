import { readFileSync, readSync, rmSync, writeSync } from "node:fs";
import { errorCode } from "../../system/errors.ts";
import { tryOrUndefined } from "../../system/try-or-undefined.ts";
import type { HookContext } from "../hook-context.ts";
import type { Entry } from "./entries.ts";
import { endMark, FILTER_DONE, READ_AHEAD_DESCRIPTOR } from "./filter-script.ts";
import { createStreamMasker, findUnfinished } from "./masker.ts";
import { readSecrets } from "./read-secrets.ts";
import { findRuleFiles, type RuleFiles } from "./secret-files.ts";
import { maskingFile, needsMasking } from "./state.ts";

/** How long the pipe may stay open after the command before a background job is taken to hold it. */
const CLOSING_MILLISECONDS = 50;
const POLL_MILLISECONDS = 2;
/** Looking for new files and reading them again may take one part in this many of the time. */
const REFRESH_SHARE = 10;
/** Work that is quicker than this is simply done again for each piece of output. */
const QUICK_MILLISECONDS = 2;

/** Repeats the work only as often as its cost allows. */
function throttled<T>(work: () => T | Promise<T>): () => Promise<T> {
  let last: { value: T; goodUntil: number } | undefined;
  return async () => {
    const started = performance.now();
    if (last && started < last.goodUntil) return last.value;
    const value = await work();
    const cost = performance.now() - started;
    last = { value, goodUntil: cost < QUICK_MILLISECONDS ? 0 : started + cost * REFRESH_SHARE };
    return value;
  };
}

/** Returns every secret that the files have held since the command began, as Latin-1 text of its bytes. */
function watchSecrets(given: HookContext): () => Promise<Entry[]> {
  const context = { ...given, rules: given.rules.filter(needsMasking) };
  const cwd = tryOrUndefined(() => process.cwd()) ?? context.projectRoot;
  const findFiles = throttled(() => findRuleFiles(context, cwd));
  const seen = new Map<string, Entry>();
  const asBytes = (text: string): string => Buffer.from(text).toString("latin1");
  let files: RuleFiles[] = [];
  const read = throttled(() => {
    for (const { key, value } of readSecrets(files))
      seen.set(`${key}=${value}`, { key: asBytes(key), value: asBytes(value) });
    return [...seen.values()];
  });
  return async () => {
    files = await findFiles();
    return read();
  };
}

/** Waits out the moments in which a descriptor that does not block has no data or no room. */
function retrying(transfer: () => number, until = Number.POSITIVE_INFINITY): number | undefined {
  while (Date.now() < until) {
    try {
      return transfer();
    } catch (error) {
      if (errorCode(error) !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, POLL_MILLISECONDS);
    }
  }
  return undefined;
}

function write(text: string): void {
  const bytes = Buffer.from(text, "latin1");
  let written = 0;
  while (written < bytes.length) written += retrying(() => writeSync(1, bytes, written)) ?? 0;
}

/** In `process.argv`, where the arguments end that a second filter shares with the first. */
const FILTER_ARGUMENTS_END = 7;

/** Leaves the output of background jobs to a second filter, so that the shell can exit. */
async function handOver(): Promise<void> {
  const { spawn } = await import("node:child_process");
  spawn(process.execPath, process.argv.slice(1, FILTER_ARGUMENTS_END), {
    stdio: [0, 1, "ignore"],
  }).unref();
}

/** Whether a command's whole output would pass the filter as it is. */
export async function holdsNoSecret(context: HookContext, output: Buffer): Promise<boolean> {
  const text = output.toString("latin1");
  const secrets = await watchSecrets(context)();
  return createStreamMasker()(text, secrets, true) === text;
}

/**
 * Copies a shell command's output from standard input to standard output, with secrets masked. With
 * `hasReadAhead`, the shell has read its start, and passes that on another descriptor.
 */
export async function filterOutput(
  context: HookContext,
  shellId: string,
  hasReadAhead: boolean,
): Promise<never> {
  // Under its own name it survives a `pkill node` that is meant for a server.
  process.title = "abp-mask";
  process.on("SIGHUP", () => {});
  const currentSecrets = watchSecrets(context);
  await currentSecrets();
  tryOrUndefined(() => rmSync(maskingFile(context, "failed"), { force: true }));

  const mask = createStreamMasker();
  const mark = endMark(shellId);
  const buffer = Buffer.alloc(64 * 1024);
  let closesAt: number | undefined;
  let held = "";
  const read = (): string | undefined => {
    const size = retrying(() => readSync(0, buffer), closesAt);
    return size === undefined ? undefined : buffer.toString("latin1", 0, size);
  };
  let piece = (hasReadAhead && readFileSync(READ_AHEAD_DESCRIPTOR, "latin1")) || read();
  for (; piece; piece = read()) {
    let text = held + piece;
    const hasEnded = text.includes(mark);
    text = text.replace(mark, "");
    const cut = findUnfinished(text, [mark]);
    held = text.slice(cut);
    write(mask(text.slice(0, cut), await currentSecrets(), false));
    if (!hasEnded) continue;
    // Opening it as a stream makes the descriptor stop blocking, so that a read can time out.
    process.stdin.pause();
    closesAt = Date.now() + CLOSING_MILLISECONDS;
  }
  write(mask(held, await currentSecrets(), true));
  if (piece === undefined) await handOver();
  process.exit(FILTER_DONE);
}
