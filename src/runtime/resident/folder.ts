// The folder in which callers find an install's resident judge. `hook.sh` works out the same path.
import { closeSync, constants, lstatSync, openSync, writeSync } from "node:fs";
import { join } from "node:path";
import { readRegularFile } from "../../system/regular-files.ts";
import { tryOrUndefined } from "../../system/try-or-undefined.ts";
import { gatesFolder } from "../gates/state-paths.ts";
import type { HookContext } from "../hook-context.ts";

/** A shell can make this name with no other program, which it could not do with a hash. */
export function residentFolder(installFolder: string): string {
  return join(gatesFolder(), "resident", installFolder.replaceAll("/", "%"));
}

/** A managed install has none, because the agent's account could replace the process. */
export function usableResidentFolder({ compiled, installFolder }: HookContext): string | undefined {
  return compiled.scope === "managed" ? undefined : residentFolder(installFolder);
}

/** The named pipe on which each call is announced. */
export const callsPipe = (folder: string): string => join(folder, "calls");

export const pidFile = (folder: string): string => join(folder, "pid");

export function readResidentPid(folder: string): number | undefined {
  return tryOrUndefined(() => Number(readRegularFile(pidFile(folder)).toString()));
}

/** The line on `callsPipe` that ends the resident judge. */
export const STOP = "stop";

export function isPrivateFolder(folder: string): boolean {
  const stats = tryOrUndefined(() => lstatSync(folder));
  return Boolean(
    stats?.isDirectory() && stats.uid === process.getuid?.() && (stats.mode & 0o077) === 0,
  );
}

/** Writes on `callsPipe`. Returns false if no process reads it. */
export function tellResident(folder: string, text: string): boolean {
  const told = tryOrUndefined(() => {
    if (!lstatSync(callsPipe(folder)).isFIFO()) return false;
    const pipe = openSync(callsPipe(folder), constants.O_WRONLY | constants.O_NONBLOCK);
    tryOrUndefined(() => writeSync(pipe, text));
    closeSync(pipe);
    return true;
  });
  return told ?? false;
}

export const isResidentRunning = (folder: string): boolean => tellResident(folder, "");
