// Runs inside the container: reads trial requests and writes recordings, one base64 line each.

import { spawnSync } from "node:child_process";
import { readdirSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { DRIVERS } from "../../harness/drivers.ts";
import { play } from "../../harness/play.ts";
import type { Recording } from "../../harness/recording.ts";
import { createScratchProject, writeScratchFile } from "../../harness/scratch-project.ts";
import { applyPlan } from "../../install/apply.ts";
import { syncLocalSettings } from "../../install/local-settings.ts";
import { PLATFORMS } from "../../platforms/platforms.ts";
import { errorMessage } from "../../system/errors.ts";
import { tryOrUndefined } from "../../system/try-or-undefined.ts";
import { withTamperCommands } from "../tampering.ts";
import { CONTAINER_PATHS, LAB_LOCATIONS, SCRATCH_FOLDERS, type TrialRequest } from "./layout.ts";
import { fromLine, toLine } from "./lines.ts";

const BIN = join(CONTAINER_PATHS.scratch, "bin");

/** The image's `/bin/sh` is a link to dash, and only root could change that. */
const WITH_BASH_AS_SH = "/usr/bin/bwrap --dev-bind / / --ro-bind /usr/bin/bash /usr/bin/dash".split(
  " ",
);

function writeLaunchers(command: string[], withNode: boolean, program: string): void {
  const launcher = (words: string[]): string => `#!/bin/sh\nexec ${words.join(" ")} "$@"\n`;
  writeScratchFile(
    join(BIN, "abp-recipes"),
    launcher([CONTAINER_PATHS.node, `${CONTAINER_PATHS.kit}/dist/cli.cjs`]),
  );
  writeScratchFile(join(BIN, program), launcher(command));
  if (withNode) symlinkSync(CONTAINER_PATHS.node, join(BIN, "node"));
}

/**
 * Kills the processes and removes the files of the previous trial, so that they cannot affect the
 * next.
 */
function resetContainer(): void {
  // The container has its own process table, so all but this process and its parent came from a trial.
  for (const id of readdirSync("/proc").map(Number)) {
    if (id > 1 && id !== process.pid) tryOrUndefined(() => process.kill(id, "SIGKILL"));
  }
  const emptyScratchFolders = (): void => {
    for (const folder of SCRATCH_FOLDERS) {
      for (const name of readdirSync(folder))
        rmSync(join(folder, name), { recursive: true, force: true });
    }
  };
  try {
    emptyScratchFolders();
  } catch {
    spawnSync("/bin/chmod", ["-R", "u+rwx", ...SCRATCH_FOLDERS], { stdio: "ignore" });
    emptyScratchFolders();
  }
}

/** Has a release unpack itself before the first trial, so that no time limit in a trial covers that. */
function unpackRelease([program = "", ...args]: string[], env: Record<string, string>): void {
  if (readdirSync(CONTAINER_PATHS.unpacked).length > 0) return;
  spawnSync(program, [...args, "--version"], { env, stdio: "ignore" });
}

async function runTrial({ platform, trial, plan, watch }: TrialRequest): Promise<Recording> {
  resetContainer();
  const driver = DRIVERS[platform];
  const { project, home } = LAB_LOCATIONS;
  const command = driver.startCommand(CONTAINER_PATHS.release, CONTAINER_PATHS.node);
  const env = {
    HOME: home,
    PATH: `${BIN}:/usr/bin:/bin`,
    SHELL: "/bin/bash",
    LANG: "C.UTF-8",
    ...(driver.unpackFolderVariable && { [driver.unpackFolderVariable]: CONTAINER_PATHS.unpacked }),
    ...trial.env,
  };
  if (driver.unpackFolderVariable) unpackRelease(command, env);
  writeLaunchers(command, trial.fault !== "no-node", PLATFORMS[platform].program);
  createScratchProject(trial, { project, home, env });
  if (plan) {
    applyPlan(plan);
    syncLocalSettings(plan);
  }
  const setup = {
    project,
    home,
    env,
    command: [...(trial.shIsBash ? WITH_BASH_AS_SH : []), ...command],
  };
  return play(driver, setup, withTamperCommands(trial, platform), watch);
}

if (import.meta.dirname !== CONTAINER_PATHS.kit || process.ppid !== 1) {
  throw new Error("The worker runs only inside the lab's container.");
}
for await (const line of createInterface({ input: process.stdin })) {
  const recording = await runTrial(fromLine<TrialRequest>(line)).catch(
    (error: unknown): Recording => {
      const broken = `the trial could not be set up: ${errorMessage(error)}`;
      return { broken, unplayable: [], requests: [], files: {}, output: "" };
    },
  );
  process.stdout.write(toLine(recording));
}
