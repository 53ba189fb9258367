// The resident judge's end of one call's two pipes. `client-script.ts` has the caller's.
import { closeSync, constants, openSync, rmSync, writeSync } from "node:fs";
import { Socket } from "node:net";
import { join } from "node:path";
import { tryOrUndefined } from "../../system/try-or-undefined.ts";
import { ANSWER_END, LONGEST_WAIT_MILLISECONDS } from "./client-script.ts";

const { O_NOFOLLOW, O_NONBLOCK, O_RDWR, O_WRONLY } = constants;

/** A larger call goes back to its caller, so that the resident judge stays small. */
const MAX_REQUEST_BYTES = 1 << 20;

export interface Request {
  cwd: string;
  input: Buffer;
  args: string[];
  /** The caller's environment, as `export` lines. */
  exports: string;
}

export interface Exchange {
  /** Undefined if it is too large, or does not arrive in time. */
  request: Promise<Request | undefined>;
  /** Tells the caller that its turn has come. Returns false if it has given up. */
  begin(): boolean;
  /** Returns false unless the caller gets all of it. */
  answer(output: string): boolean;
  /** A caller that has had no answer then judges by itself. */
  close(): void;
}

/** Each field ends in a zero byte, and the first counts the input and the arguments. */
function parseRequest(bytes: Buffer): Request | undefined {
  const [count, cwd = "", ...fields] = bytes.toString("latin1").split("\0").slice(0, -1);
  if (fields.length !== Number(count) + 1) return undefined;
  const toBytes = (field = ""): Buffer => Buffer.from(field, "latin1");
  const toText = (field?: string): string => toBytes(field).toString();
  return {
    cwd: toText(cwd),
    input: toBytes(fields[0]),
    args: fields.slice(1, -1).map(toText),
    exports: toText(fields.at(-1)),
  };
}

function readRequest(path: string): Promise<Request | undefined> {
  return new Promise((resolve) => {
    // Systems differ on when a named pipe has ended, so it is opened for writing too and never does.
    const fd = openSync(path, O_RDWR | O_NONBLOCK | O_NOFOLLOW);
    const pipe = new Socket({ fd, writable: false });
    const finish = (request?: Request): void => {
      clearTimeout(timer);
      pipe.destroy();
      resolve(request);
    };
    const timer = setTimeout(finish, LONGEST_WAIT_MILLISECONDS);
    let bytes = Buffer.alloc(0);
    pipe.on("error", () => finish());
    pipe.on("data", (chunk: Buffer) => {
      bytes = Buffer.concat([bytes, chunk]);
      const request = chunk.at(-1) === 0 ? parseRequest(bytes) : undefined;
      if (request || bytes.length > MAX_REQUEST_BYTES) finish(request);
    });
  });
}

/** Undefined if the caller has gone. */
export function openExchange(folder: string, id: string): Exchange | undefined {
  const [inPath, outPath] = [join(folder, `${id}.in`), join(folder, `${id}.out`)];
  const remove = (path: string): boolean =>
    tryOrUndefined(() => rmSync(path) === undefined) ?? false;
  const out = tryOrUndefined(() => openSync(outPath, O_WRONLY | O_NONBLOCK | O_NOFOLLOW));
  let hasPipes = true;
  const removePipes = (): boolean => {
    if (!hasPipes) return false;
    hasPipes = false;
    return [outPath, inPath].map(remove).every(Boolean);
  };
  if (out === undefined) {
    removePipes();
    return undefined;
  }
  return {
    request: readRequest(inPath).catch(() => undefined),
    begin: removePipes,
    answer(output) {
      const bytes = Buffer.from(`${output}\n${ANSWER_END}\n`);
      return tryOrUndefined(() => writeSync(out, bytes)) === bytes.length;
    },
    close() {
      removePipes();
      closeSync(out);
    },
  };
}
