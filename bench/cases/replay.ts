import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readPacks } from "../../src/lab/catalogue/pack-files.ts";
import { packageFile } from "../../src/system/package-files.ts";
import { CLI, type Figure, makeScratch } from "../compare.ts";
import { MEGABYTE, oneRead, writeTranscript } from "../long-transcript.ts";

/** It fires on a fifth of the transcript's calls. */
const BUSY_RULE = "- Do not search.\n  - kind: forbid-command\n  - command: `rg`\n";

export function measure(): Figure[] {
  const scratch = makeScratch();
  const packs = readPacks(packageFile()).map(({ text }) => text);
  writeFileSync(join(scratch.project, "ABP.md"), [BUSY_RULE, ...packs].join("\n"));
  return [100, 500].map((megabytes) => {
    const long = writeTranscript(join(scratch.project, "long.jsonl"), megabytes * MEGABYTE);
    const command = [process.execPath, CLI, "replay", "--transcript", long];
    const figure = oneRead(scratch, `${megabytes} MB, every pack`, { command }, Infinity);
    rmSync(long);
    return figure;
  });
}
