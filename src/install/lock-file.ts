import { isAbsolute, join } from "node:path";
import type { Lock } from "../model/lock-schema.ts";
import { LOCK_FILE, lockSchema } from "../model/lock-schema.ts";
import { decodeUtf8, readIfExists } from "../system/disk.ts";
import { InputError } from "../system/errors.ts";
import { isObject } from "../system/json.ts";
import { nodeValue, parseJson } from "../system/json-text.ts";
import { conflictVersions } from "../system/merge-conflict.ts";

/** The lock in an install folder, or null where there is none. */
export function readLock(installFolder: string): Lock | null {
  const file = join(installFolder, LOCK_FILE);
  const bytes = readIfExists(file);
  if (!bytes) return null;

  const advice = "Restore it from Git, or delete it and run the command again.";
  // In a merge conflict, our side serves: `install` writes the whole file again.
  const [text] = conflictVersions(decodeUtf8(bytes, file));
  const data = nodeValue(parseJson(text, { file, comments: false, advice }));
  if (isObject(data) && typeof data.schema === "number" && data.schema > 1) {
    throw new InputError("A newer abp-recipes wrote this. Upgrade abp-recipes.", { file });
  }
  const { data: lock, error } = lockSchema.safeParse(data);
  if (!lock) {
    const where = error.issues[0]?.path.join(".");
    throw new InputError(`This is not a valid lock file (at "${where}"). ${advice}`, { file });
  }

  // A project's lock file comes with a clone and is untrusted, so its paths must stay in the
  // project.
  const paths = [...lock.files, ...lock.blocks, ...lock.settings].map(({ path }) => path);
  const outside = [...paths, ...lock.createdFolders].find(
    (path) => isAbsolute(path) || path.split(/[\\/]/).includes(".."),
  );
  if (outside && lock.scope === "project") {
    throw new InputError(`"${outside}" is outside the project. ${advice}`, { file });
  }
  return lock;
}

export function lockBytes(lock: Lock): Buffer {
  return Buffer.from(`${JSON.stringify(lock, null, 2)}\n`);
}
