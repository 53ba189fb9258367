import { dirname, join } from "node:path";
import { lockSync } from "proper-lockfile";
import { InputError } from "../errors.ts";
import { assertWritable, codeOf, makeFolder, realPathOf, removeFolderIfEmpty } from "./disk.ts";
import type { InstallPlace } from "./edits.ts";

/** The work takes milliseconds and never waits for a person, so an older marker is a dead one. */
const STALE_MS = 5_000;
const PAUSE_MS = 50;
const ATTEMPTS = (3 * STALE_MS) / PAUSE_MS;

/** Runs `work` while no other install or uninstall runs in the same place. */
export function oneAtATime<Result>(place: InstallPlace, work: () => Result): Result {
  const release = acquire(realPathOf(place.installFolder), place.scope === "managed");
  try {
    return work();
  } finally {
    release();
    const isOurs = (folder: string): boolean =>
      folder === place.installFolder || folder.length > place.root.length;
    for (let at = place.installFolder; isOurs(at); at = dirname(at)) removeFolderIfEmpty(at);
  }
}

function acquire(folder: string, forEveryone: boolean): () => void {
  const marker = join(folder, "busy");
  assertWritable(join(folder, "lock.json"));
  for (let attempt = 0; attempt < ATTEMPTS; attempt += 1) {
    try {
      makeFolder(folder, forEveryone);
      return lockSync(folder, { lockfilePath: marker, realpath: false, stale: STALE_MS });
    } catch (error) {
      // ENOENT: the run that we waited for took the empty folder with it.
      if (codeOf(error) !== "ELOCKED" && codeOf(error) !== "ENOENT") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, PAUSE_MS);
    }
  }
  throw new InputError("Another install seems to be running. If none is, delete this folder.", {
    file: marker,
  });
}
