import { readdirSync, statSync, unlinkSync } from "node:fs";
import { join } from "node:path";
import { ensureFolder, readRegularFile, writeRegularFile } from "../../system/regular-files.ts";
import { fileNameFor } from "../../transcript/state-file.ts";
import type { HookContext } from "../hook-context.ts";
import { sessionFolder } from "./memo.ts";

/** The CLI starts one event's hooks together, so a twin arrives well within this. */
const CLAIM_LASTS_MS = 2000;

/** A claim is empty for an instant, while the twin that made it is writing it. */
const isOfTurn = (signed: string, turn: string): boolean => signed === "" || signed.includes(turn);

function claim(folder: string, me: string, turn: string): boolean {
  ensureFolder(folder, 0o700);
  const rounds = readdirSync(folder).map(Number).filter(Number.isInteger);
  const round = Math.max(0, ...rounds);
  const [last, next] = [join(folder, `${round}`), join(folder, `${round + 1}`)];
  const age = round > 0 ? Math.abs(Date.now() - statSync(last).mtimeMs) : CLAIM_LASTS_MS;
  const signed = age < CLAIM_LASTS_MS ? readRegularFile(last).toString() : undefined;
  // An install that has signed the last round is here for a new event, however soon it came.
  if (signed !== undefined && isOfTurn(signed, turn) && !signed.includes(me)) {
    writeRegularFile(last, me, "append");
    return false;
  }
  try {
    writeRegularFile(next, turn + me, "create");
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
    writeRegularFile(next, me, "append");
    return false;
  }
  for (const old of rounds.filter((each) => each < round)) unlinkSync(join(folder, `${old}`));
  return true;
}

/**
 * Whether this install is the first to say `what` for the current event. Another scope is quiet
 * only when it finds the claim of a hook that has just run, so a dead scope silences nobody.
 */
export function isFirstToSay(what: string, { input, installFolder }: HookContext): boolean {
  const folder = join(sessionFolder(input.session), fileNameFor(`${input.agent ?? ""} ${what}`));
  try {
    return claim(folder, `${JSON.stringify(installFolder)}\n`, `turn ${input.turn}\n`);
  } catch {
    // Twice is better than never.
    return true;
  }
}
