// Plays one trial on the system that it runs on. Usage: system-worker.mjs REQUEST_FILE RECORDING_FILE
import { readFileSync, writeFileSync } from "node:fs";
import { DRIVERS } from "../../harness/drivers.ts";
import { findIsolation } from "../../harness/local/isolation.ts";
import { playLocally } from "../../harness/local/play-locally.ts";
import type { Recording } from "../../harness/recording.ts";
import { applyPlan } from "../../install/apply.ts";
import { syncLocalSettings } from "../../install/local-settings.ts";
import { PLATFORMS } from "../../platforms/platforms.ts";
import { errorMessage } from "../../system/errors.ts";
import { ensureFolder } from "../../system/regular-files.ts";
import type { TrialRequest } from "../container/layout.ts";
import { fromLine, toLine } from "../container/lines.ts";

export interface SystemRequest extends TrialRequest {
  /** The unpacked release. */
  release: string;
  /** Becomes the scratch copy. */
  folder: string;
}

async function play({ platform, plan, release, ...run }: SystemRequest): Promise<Recording> {
  ensureFolder(run.folder);
  // An install keeps its backups in the state folder.
  process.env.XDG_STATE_HOME = `${run.folder}/state`;
  return playLocally({
    ...run,
    platform: PLATFORMS[platform],
    command: DRIVERS[platform].startCommand(release, process.execPath),
    isolation: findIsolation(run.folder),
    signal: new AbortController().signal,
    addFiles() {
      if (!plan) return;
      applyPlan(plan);
      syncLocalSettings(plan);
    },
  });
}

const [requestFile = "", recordingFile = ""] = process.argv.slice(2);
const recording = await play(fromLine(readFileSync(requestFile, "utf8"))).catch(
  (error: unknown): Recording => {
    const broken = `the trial could not be set up: ${errorMessage(error)}`;
    return { broken, unplayable: [], requests: [], files: {}, output: "" };
  },
);
writeFileSync(recordingFile, toLine(recording));
