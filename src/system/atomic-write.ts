import {
  chmodSync,
  chownSync,
  existsSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { errorCode } from "./errors.ts";
import { ensureFolder } from "./regular-files.ts";
import { sleepSync } from "./sleep.ts";

/**
 * Who may read a file and the folders made for it. `usual` keeps a file's mode, and leaves a new
 * one to the umask. `everyone` overrides a strict umask.
 */
export type Readers = "usual" | "private" | "everyone";

/** Creates a folder and its parents. */
export function makeFolder(folder: string, readers: Readers): void {
  if (existsSync(folder)) return;
  if (dirname(folder) !== folder) makeFolder(dirname(folder), readers);
  ensureFolder(folder, readers === "private" ? 0o700 : 0o777);
  if (readers === "everyone") chmodSync(folder, 0o755);
}

const IN_USE = ["EPERM", "EACCES", "EBUSY"];
const RETRY_PAUSE_MS = 50;
const MAX_RETRIES = 40;

/** Windows refuses to replace a file while a virus scanner, an editor or another hook has it open. */
function replaceFile(from: string, to: string, retries = MAX_RETRIES): void {
  try {
    renameSync(from, to);
  } catch (error) {
    const isInUse = process.platform === "win32" && IN_USE.includes(errorCode(error) ?? "");
    if (!isInUse || retries === 0) throw error;
    sleepSync(RETRY_PAUSE_MS);
    replaceFile(from, to, retries - 1);
  }
}

const temporaryPrefix = (path: string): string => `.${basename(path)}.abp-tmp-`;

/** Replaces a file in one step, keeping its owner. A reader sees the old content or the new. */
export function writeAtomically(
  path: string,
  content: string | Uint8Array,
  readers: Readers = "usual",
): void {
  makeFolder(dirname(path), readers);
  const former = statSync(path, { throwIfNoEntry: false });
  const mode = { usual: former?.mode, private: 0o600, everyone: (former?.mode ?? 0) | 0o644 }[
    readers
  ];
  const temporary = join(dirname(path), temporaryPrefix(path) + process.pid);
  try {
    writeFileSync(temporary, content, { mode, flag: "wx", flush: true });
    if (mode !== undefined) chmodSync(temporary, mode);
    if (former && process.getuid?.() === 0) chownSync(temporary, former.uid, former.gid);
    replaceFile(temporary, path);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}

/** Removes the temporary files that a killed `writeAtomically` left beside `path`. */
export function removeLeftovers(path: string): void {
  const folder = dirname(path);
  for (const name of existsSync(folder) ? readdirSync(folder) : []) {
    if (name.startsWith(temporaryPrefix(path))) rmSync(join(folder, name), { force: true });
  }
}
