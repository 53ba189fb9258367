import { isUtf8 } from "node:buffer";
import {
  accessSync,
  chmodSync,
  chownSync,
  constants,
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { InputError } from "../errors.ts";
import { ensureFolder } from "../system/plain-files.ts";

const MAX_LINKS = 40;

/** The code of a system error, such as ENOENT. */
export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** Where a write to `path` would land, even if the links on the way lead to nothing yet. */
export function realPathOf(path: string, links = 0): string {
  if (existsSync(path)) return realpathSync(path);
  if (links > MAX_LINKS) throw new InputError("This link leads back to itself.", { file: path });
  const folder = realPathOf(dirname(path), links);
  if (statSync(folder, { throwIfNoEntry: false })?.isDirectory() === false) {
    throw new InputError("A folder is needed here, but this is a file. Move it.", { file: folder });
  }
  const here = join(folder, basename(path));
  const isLink = lstatSync(here, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? realPathOf(resolve(folder, readlinkSync(here)), links + 1) : here;
}

export function readIfThere(path: string): Buffer | null {
  try {
    return readFileSync(path);
  } catch (error) {
    if (codeOf(error) === "ENOENT" || codeOf(error) === "ENOTDIR") return null;
    const cause = codeOf(error) === "EISDIR" ? "it is a folder" : codeOf(error);
    throw new InputError(`This file cannot be read (${cause}).`, { file: path });
  }
}

/** The text of a file that a CLI reads as UTF-8, with its byte order mark if it has one. */
export function textOf(bytes: Uint8Array, file: string): string {
  if (bytes.includes(0) || !isUtf8(bytes)) {
    throw new InputError("This is not UTF-8, so the CLI misreads it. Save it as UTF-8.", {
      file,
      line: 1,
    });
  }
  return Buffer.from(bytes).toString();
}

/** Throws unless `path` could be written, so that nothing is begun that cannot be finished. */
export function assertWritable(path: string): void {
  let folder = dirname(path);
  while (!existsSync(folder)) folder = dirname(folder);
  for (const each of existsSync(path) ? [path, folder] : [folder]) {
    try {
      accessSync(each, constants.W_OK);
    } catch (error) {
      if (codeOf(error) === "ENOENT") continue;
      throw new InputError("You may not write here, so nothing was changed.", { file: each });
    }
  }
}

/** Creates a folder and its parents. `forEveryone` overrides a strict umask. */
export function makeFolder(folder: string, forEveryone: boolean): void {
  if (existsSync(folder)) return;
  makeFolder(dirname(folder), forEveryone);
  ensureFolder(folder);
  if (forEveryone) chmodSync(folder, 0o755);
}

const temporaryPrefix = (path: string): string => `.${basename(path)}.abp-tmp-`;

/** Replaces a file in one step, keeping its mode and owner. A reader sees old or new, never half. */
export function writeAtomically(path: string, bytes: Uint8Array, forEveryone: boolean): void {
  makeFolder(dirname(path), forEveryone);
  const former = statSync(path, { throwIfNoEntry: false });
  const mode = forEveryone ? (former?.mode ?? 0) | 0o644 : former?.mode;
  const temporary = join(dirname(path), temporaryPrefix(path) + process.pid);
  try {
    writeFileSync(temporary, bytes, { mode, flag: "wx", flush: true });
    if (mode !== undefined) chmodSync(temporary, mode);
    if (former && process.getuid?.() === 0) chownSync(temporary, former.uid, former.gid);
    renameSync(temporary, path);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}

/** Removes what a killed `writeAtomically` left beside `path`. */
export function removeLeftovers(path: string): void {
  const folder = dirname(path);
  for (const name of existsSync(folder) ? readdirSync(folder) : []) {
    if (name.startsWith(temporaryPrefix(path))) rmSync(join(folder, name), { force: true });
  }
}

export function removeFolderIfEmpty(folder: string): void {
  try {
    rmdirSync(folder);
  } catch {
    // It is gone already, or it holds something of somebody else's.
  }
}
