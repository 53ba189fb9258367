// Plays one trial, without network access where the system allows. Usage: player.js REQUEST_FILE
// RECORDING_FILE
import { readFileSync, writeFileSync } from "node:fs";
import type { PlatformId } from "../../model/ids.ts";
import type { Trial } from "../../model/trial.ts";
import type { RunSetup } from "../driver.ts";
import { DRIVERS } from "../drivers.ts";
import { play } from "../play.ts";

export interface PlayerRequest {
  platform: PlatformId;
  setup: RunSetup;
  trial: Trial;
  watch: string[];
}

// An explicit exit runs the exit handler that kills the CLI's process group.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, () => process.exit(130));

const [requestFile = "", recordingFile = ""] = process.argv.slice(2);
const { platform, setup, trial, watch }: PlayerRequest = JSON.parse(
  readFileSync(requestFile, "utf8"),
);
writeFileSync(recordingFile, JSON.stringify(await play(DRIVERS[platform], setup, trial, watch)));
process.exit();
