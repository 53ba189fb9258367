import { readdirSync, statSync, unlinkSync } from "node:fs";
import { join } from "node:path";
import { ensureFolder, readRegularFile, writeRegularFile } from "../../system/regular-files.ts";
import { fileNameFor } from "../../transcript/state-file.ts";
import type { HookContext } from "../hook-context.ts";
import { sessionFolder } from "./memo.ts";

/**
 * How long a claim is valid. The CLI starts one event's hooks together, so the same hook of another
 * install runs well within this.
 */
const CLAIM_LASTS_MS = 2000;

/** A claim file is empty for an instant, while the hook that created it is still writing it. */
const belongsToTurn = (claimText: string, turn: string): boolean =>
  claimText === "" || claimText.includes(turn);

function tryClaim(folder: string, installId: string, turn: string): boolean {
  ensureFolder(folder, 0o700);
  const rounds = readdirSync(folder).map(Number).filter(Number.isInteger);
  const round = Math.max(0, ...rounds);
  const [last, next] = [join(folder, `${round}`), join(folder, `${round + 1}`)];
  const age = round > 0 ? Math.abs(Date.now() - statSync(last).mtimeMs) : CLAIM_LASTS_MS;
  const claimText = age < CLAIM_LASTS_MS ? readRegularFile(last).toString() : undefined;
  // If this install is already listed in the last claim, this is a new event, however soon it came.
  if (claimText !== undefined && belongsToTurn(claimText, turn) && !claimText.includes(installId)) {
    writeRegularFile(last, installId, "append");
    return false;
  }
  try {
    writeRegularFile(next, turn + installId, "create");
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
    writeRegularFile(next, installId, "append");
    return false;
  }
  for (const old of rounds.filter((each) => each < round)) unlinkSync(join(folder, `${old}`));
  return true;
}

/**
 * Whether this install is the first to claim `outputKey` for the current event, and so should print
 * it. An install stays silent only when it finds the claim of a hook that has just run, so a broken
 * install in one scope cannot silence another.
 */
export function claimOutput(outputKey: string, { input, installFolder }: HookContext): boolean {
  const folder = join(
    sessionFolder(input.session),
    fileNameFor(`${input.agent ?? ""} ${outputKey}`),
  );
  try {
    return tryClaim(folder, `${JSON.stringify(installFolder)}\n`, `turn ${input.turn}\n`);
  } catch {
    // Duplicate output is better than none.
    return true;
  }
}
