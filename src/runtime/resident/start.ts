import { spawn, spawnSync } from "node:child_process";
import { closeSync, constants, lstatSync, openSync, rmSync } from "node:fs";
import { ensureFolder, writeRegularFile } from "../../system/regular-files.ts";
import { tryOrUndefined } from "../../system/try-or-undefined.ts";
import { runtimeFile, runtimeStamp } from "../runtime-file.ts";
import {
  callsPipe,
  isPrivateFolder,
  isResidentRunning,
  pidFile,
  residentFolder,
} from "./folder.ts";

/** The descriptor on which a resident judge is given its `callsPipe`. */
export const CALLS_DESCRIPTOR = 3;

/** A heap that grows in small steps keeps its memory low, and so makes starting git quicker. */
const NODE_FLAGS = ["--max-semi-space-size=2", "--heap-growing-percent=20"];

function start(installFolder: string, folder: string, stamp: string): void {
  const pipe = callsPipe(folder);
  if (lstatSync(pipe, { throwIfNoEntry: false })) rmSync(pipe);
  const path = `/usr/bin:/bin:${process.env.PATH}`;
  const made = spawnSync("mkfifo", ["-m", "600", pipe], { env: { PATH: path }, stdio: "ignore" });
  if (made.status !== 0) return;
  // It is opened here, so that the next hook sees a reader while the new process is still starting.
  const calls = openSync(pipe, constants.O_RDWR);
  const runtime = runtimeFile(installFolder);
  const child = spawn(process.execPath, [...NODE_FLAGS, runtime, "resident", stamp], {
    cwd: "/",
    env: { ...process.env, NODE_OPTIONS: "" },
    detached: true,
    stdio: ["ignore", "ignore", "ignore", calls],
  });
  child.on("error", () => {}).unref();
  closeSync(calls);
  writeRegularFile(pidFile(folder), String(child.pid), "write");
}

/** Starts the install's resident judge unless it runs. It is only a short cut, so no failure matters. */
export function ensureResident(installFolder: string): void {
  if (process.env.ABP_RESIDENT === "0" || process.platform === "win32") return;
  tryOrUndefined(() => {
    const folder = residentFolder(installFolder);
    const stamp = runtimeStamp(installFolder);
    ensureFolder(folder, 0o700);
    if (stamp && isPrivateFolder(folder) && !isResidentRunning(folder))
      start(installFolder, folder, stamp);
  });
}
