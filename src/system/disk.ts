import { isUtf8 } from "node:buffer";
import {
  accessSync,
  constants,
  existsSync,
  lstatSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  rmdirSync,
  statSync,
} from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { errorCode, InputError } from "./errors.ts";

const MAX_LINKS = 40;

/** The real path that a write to `path` would reach, even through dangling links. */
export function resolveLinks(path: string, links = 0): string {
  if (existsSync(path)) return realpathSync(path);
  if (dirname(path) === path) throw new InputError("There is no such drive.", { file: path });
  if (links > MAX_LINKS) throw new InputError("This link leads back to itself.", { file: path });
  const folder = resolveLinks(dirname(path), links);
  if (statSync(folder, { throwIfNoEntry: false })?.isDirectory() === false) {
    throw new InputError("A folder is needed here, but this is a file. Move it.", { file: folder });
  }
  const here = join(folder, basename(path));
  const isLink = lstatSync(here, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? resolveLinks(resolve(folder, readlinkSync(here)), links + 1) : here;
}

export function readIfExists(path: string): Buffer | null {
  try {
    return readFileSync(path);
  } catch (error) {
    if (errorCode(error) === "ENOENT" || errorCode(error) === "ENOTDIR") return null;
    const cause = errorCode(error) === "EISDIR" ? "it is a folder" : errorCode(error);
    throw new InputError(`This file cannot be read (${cause}).`, { file: path });
  }
}

/** The text of a file that a CLI reads as UTF-8, with its byte order mark if it has one. */
export function decodeUtf8(bytes: Uint8Array, file: string): string {
  if (bytes.includes(0) || !isUtf8(bytes)) {
    throw new InputError("This is not UTF-8, so the CLI misreads it. Save it as UTF-8.", {
      file,
      line: 1,
    });
  }
  return Buffer.from(bytes).toString();
}

export function notWritable(file: string): InputError {
  return new InputError("You may not write here, so nothing was changed.", { file });
}

/** Throws unless `path` is writable, so that a caller can fail before it changes anything. */
export function assertWritable(path: string): void {
  let folder = dirname(path);
  while (!existsSync(folder) && dirname(folder) !== folder) folder = dirname(folder);
  for (const each of existsSync(path) ? [path, folder] : [folder]) {
    try {
      accessSync(each, constants.W_OK);
    } catch (error) {
      if (errorCode(error) === "ENOENT") continue;
      throw notWritable(each);
    }
  }
}

export function removeFolderIfEmpty(folder: string): void {
  try {
    rmdirSync(folder);
  } catch {
    // The folder is already gone, or is not empty.
  }
}
