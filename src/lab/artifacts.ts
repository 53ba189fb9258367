import { rmSync } from "node:fs";
import { join } from "node:path";
import type { Recording } from "../harness/recording.ts";
import { writeScratchFile } from "../harness/scratch-project.ts";
import { packageFile } from "../system/package-files.ts";

/** Saves a run's model requests and the CLI's output below `.lab/`, for a person to read. */
export function saveRecording(name: string[], recording: Recording): void {
  const folder = packageFile(".lab", ...name);
  rmSync(folder, { recursive: true, force: true });
  const { requests, output, ...rest } = recording;
  writeScratchFile(join(folder, "output.txt"), output);
  writeScratchFile(join(folder, "run.json"), JSON.stringify(rest, null, 2));
  for (const [index, { conversation, marks, text }] of requests.entries()) {
    const file = [String(index + 1).padStart(3, "0"), conversation, ...marks].join("-");
    writeScratchFile(join(folder, `${file.replaceAll("/", "_")}.txt`), text);
  }
}
