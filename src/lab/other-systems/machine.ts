import { execFile } from "node:child_process";
import { readFileSync, realpathSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { promisify } from "node:util";
import { join } from "pathe";
import { DRIVERS } from "../../harness/drivers.ts";
import { scratchRoots } from "../../harness/local/play-locally.ts";
import { usesPowerShellHere } from "../../harness/local/scratch-system.ts";
import type { Recording } from "../../harness/recording.ts";
import { fetchRelease } from "../../harness/releases/cache.ts";
import type { Locations } from "../../install/locations.ts";
import type { PlatformId } from "../../model/ids.ts";
import { type MeasuredSystem, NODE_PLATFORMS, SYSTEM_NAMES } from "../../model/systems.ts";
import { PLATFORMS } from "../../platforms/platforms.ts";
import { InputError } from "../../system/errors.ts";
import { sharedScratchFolder } from "../container/kit.ts";
import type { TrialRequest } from "../container/layout.ts";
import { fromLine, toLine } from "../container/lines.ts";
import { prepareWine } from "./wine.ts";
import type { SystemRequest } from "./worker.ts";

/** A space and a letter outside ASCII, since both break careless hooks. */
const RUN_FOLDER = "my scrätch";

/** A release on this machine or under wine, which plays one trial at a time. */
export interface LabMachine {
  locations: Locations;
  hasSh: boolean;
  usesPowerShell: boolean;
  play(request: TrialRequest): Promise<Recording>;
}

/** `kit` is the folder that `buildKit` made. */
export async function openMachine(
  os: MeasuredSystem,
  kit: string,
  platform: PlatformId,
  version: string,
): Promise<LabMachine> {
  if (os !== "wine" && NODE_PLATFORMS[os] !== process.platform)
    throw new InputError(`--os ${os} runs only on ${SYSTEM_NAMES[os]}.`);
  const release = await fetchRelease(DRIVERS[platform].packageSpec(version, NODE_PLATFORMS[os]));
  const runInWine = os === "wine" ? await prepareWine() : undefined;
  // The temporary folder is behind a link on macOS, and has a shortened name on Windows.
  const lab = realpathSync.native(sharedScratchFolder());
  const own = { lab, kit, release };
  const seen = runInWine ? { lab: "C:/lab", kit: "C:/kit", release: "C:/release" } : own;
  const folder = join(seen.lab, RUN_FOLDER);
  const { project, user: home } = scratchRoots(folder);
  const args = [
    join(seen.kit, "system-worker.mjs"),
    join(seen.lab, "request"),
    join(seen.lab, "recording"),
  ];
  return {
    locations: { project, home, os: NODE_PLATFORMS[os] },
    hasSh: os !== "wine",
    usesPowerShell: os === "wine" || usesPowerShellHere(PLATFORMS[platform]),
    async play(request) {
      await rm(join(lab, RUN_FOLDER), { recursive: true, force: true, maxRetries: 10 });
      const whole: SystemRequest = { ...request, release: seen.release, folder };
      writeFileSync(join(lab, "request"), toLine(whole));
      await (runInWine?.(["node.exe", ...args], own) ??
        promisify(execFile)(process.execPath, args));
      return fromLine<Recording>(readFileSync(join(lab, "recording"), "utf8"));
    },
  };
}
