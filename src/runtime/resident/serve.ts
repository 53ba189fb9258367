import { fstatSync, lstatSync, rmSync } from "node:fs";
import { Socket } from "node:net";
import { createInterface } from "node:readline";
import { tryOrUndefined } from "../../system/try-or-undefined.ts";
import { runtimeStamp } from "../runtime-file.ts";
import { type Exchange, openExchange, type Request } from "./exchange.ts";
import { callsPipe, isPrivateFolder, readResidentPid, residentFolder, STOP } from "./folder.ts";
import { judgeRequest } from "./judge-request.ts";
import { CALLS_DESCRIPTOR } from "./start.ts";

export const IDLE_MINUTES = 15;
const WATCH_MILLISECONDS = 1000;
const CALL_ID = /^\d+[a-z]*$/;

interface Call {
  exchange: Exchange;
  request: Request;
  startedAt: number;
}

/** Answers, or leaves the call to its caller, whose own run then reports any error. */
async function answerCall(installFolder: string, call: Call): Promise<void> {
  const { exchange, request, startedAt } = call;
  const changes: (() => void)[] = [];
  const output = await new Promise<string | undefined>((resolve) => {
    const handBack = (): void => resolve(undefined);
    judgeRequest(installFolder, request, {
      startedAt,
      onceAnswered: (change) => changes.push(change),
      requireOwnProcess: () => new Promise(handBack),
    }).then(resolve, handBack);
  });
  if (output !== undefined && exchange.answer(output))
    for (const change of changes) tryOrUndefined(change);
  // A folder that a process is in cannot be unmounted.
  process.chdir("/");
}

/** Answers the install's calls until it is idle or out of date. `stamp` is the `runtimeStamp` of this code. */
export function serve(installFolder: string, stamp: string): void {
  // Under its own name it survives a `pkill node` that is meant for a server.
  process.title = "abp-resident";
  const folder = residentFolder(installFolder);
  const { ino } = fstatSync(CALLS_DESCRIPTOR);
  const isReachable = (): boolean => tryOrUndefined(() => lstatSync(callsPipe(folder)).ino) === ino;
  const isCurrent = (): boolean => isPrivateFolder(folder) && runtimeStamp(installFolder) === stamp;
  function exit(): never {
    // Otherwise the folder is already its successor's.
    if (isReachable()) tryOrUndefined(() => rmSync(folder, { recursive: true }));
    process.exit(0);
  }

  let lastCallAt = Date.now();
  setInterval(() => {
    // Two hooks may each have started one.
    if (readResidentPid(folder) !== process.pid && isReachable()) process.exit(0);
    if (!isReachable() || !isCurrent() || Date.now() - lastCallAt > IDLE_MINUTES * 60_000) exit();
  }, WATCH_MILLISECONDS);

  // A process has one folder and one environment, so calls take turns.
  let lastTurn = Promise.resolve();
  async function accept(id: string): Promise<void> {
    const startedAt = Date.now();
    lastCallAt = startedAt;
    const exchange = openExchange(folder, id);
    const request = await exchange?.request;
    if (exchange && request) {
      lastTurn = lastTurn.then(async () => {
        if (!isCurrent()) exit();
        if (exchange.begin()) await answerCall(installFolder, { exchange, request, startedAt });
      });
      await lastTurn;
    }
    exchange?.close();
  }

  const calls = new Socket({ fd: CALLS_DESCRIPTOR, writable: false });
  createInterface({ input: calls }).on("line", (line) => {
    if (line === STOP) exit();
    if (CALL_ID.test(line)) void accept(line);
  });
}
