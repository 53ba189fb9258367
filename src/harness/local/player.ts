// Plays one trial, cut off from the network where the system allows. Usage: player.js ORDER ANSWER
import { readFileSync, writeFileSync } from "node:fs";
import type { PlatformId } from "../../model/ids.ts";
import type { Trial } from "../../model/trial.ts";
import type { RunSetup } from "../driver.ts";
import { DRIVERS } from "../drivers.ts";
import { play } from "../play.ts";

export interface PlayerRequest {
  platform: PlatformId;
  stage: RunSetup;
  trial: Trial;
  watch: string[];
}

// Exiting, rather than dying of the signal, ends the CLI's process group too.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, () => process.exit(130));

const [orderFile = "", answerFile = ""] = process.argv.slice(2);
const { platform, stage, trial, watch }: PlayerRequest = JSON.parse(
  readFileSync(orderFile, "utf8"),
);
writeFileSync(answerFile, JSON.stringify(await play(DRIVERS[platform], stage, trial, watch)));
process.exit();
