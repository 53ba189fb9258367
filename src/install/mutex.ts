import { dirname, join } from "node:path";
import { lockSync } from "proper-lockfile";
import type { Readers } from "../system/atomic-write.ts";
import { makeFolder } from "../system/atomic-write.ts";
import { assertWritable, notWritable, removeFolderIfEmpty, resolveLinks } from "../system/disk.ts";
import { errorCode, InputError } from "../system/errors.ts";
import { sleepSync } from "../system/sleep.ts";
import type { InstallPlace } from "./edits.ts";
import { readersForScope } from "./locations.ts";

/**
 * An install takes milliseconds and never waits for input, so an older marker is from a dead
 * process.
 */
const STALE_MS = 5_000;
const PAUSE_MS = 50;
const ATTEMPTS = (3 * STALE_MS) / PAUSE_MS;

/** Runs `work` while no other install or uninstall runs in the same place. */
export function withInstallMutex<Result>(place: InstallPlace, work: () => Result): Result {
  const release = acquire(resolveLinks(place.installFolder), readersForScope(place.scope));
  try {
    return work();
  } finally {
    release();
    const isOurs = (folder: string): boolean =>
      folder === place.installFolder || folder.length > place.root.length;
    for (let at = place.installFolder; isOurs(at); at = dirname(at)) removeFolderIfEmpty(at);
  }
}

function acquire(folder: string, readers: Readers): () => void {
  const marker = join(folder, "busy");
  assertWritable(join(folder, "lock.json"));
  for (let attempt = 0; attempt < ATTEMPTS; attempt += 1) {
    try {
      makeFolder(folder, readers);
      return lockSync(folder, { lockfilePath: marker, realpath: false, stale: STALE_MS });
    } catch (error) {
      // On Windows only a write shows what a folder's access list allows.
      if (errorCode(error) === "EPERM") throw notWritable(folder);
      // ENOENT: the process that held the lock removed the empty folder when it finished.
      if (errorCode(error) !== "ELOCKED" && errorCode(error) !== "ENOENT") throw error;
      sleepSync(PAUSE_MS);
    }
  }
  throw new InputError("Another install seems to be running. If none is, delete this folder.", {
    file: marker,
  });
}
