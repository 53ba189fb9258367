// A hook that hangs can let a call through, and the agent can replace most of the files that a hook
// uses. So nothing here waits on a pipe, reads a device, or retries without limit.
import {
  closeSync,
  constants,
  fstatSync,
  mkdirSync,
  openSync,
  readFileSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";

const { O_APPEND, O_CREAT, O_EXCL, O_NONBLOCK, O_RDONLY, O_TRUNC, O_WRONLY } = constants;

const FLAGS = {
  read: O_RDONLY,
  write: O_WRONLY | O_CREAT | O_TRUNC,
  append: O_WRONLY | O_CREAT | O_APPEND,
  create: O_WRONLY | O_CREAT | O_APPEND | O_EXCL,
};

const MAX_BYTES = 64 << 20;

/** Opens a regular file, and throws for anything else. A new one is for its owner alone. */
export function openRegularFile(file: string, how: keyof typeof FLAGS = "read"): number {
  const descriptor = openSync(file, FLAGS[how] | O_NONBLOCK, 0o600);
  if (fstatSync(descriptor).isFile()) return descriptor;
  closeSync(descriptor);
  throw new Error(`${file} is not a regular file`);
}

/** Reads a regular file of moderate size, and throws for anything else. */
export function readRegularFile(file: string): Buffer {
  const descriptor = openRegularFile(file);
  try {
    if (fstatSync(descriptor).size > MAX_BYTES) throw new Error(`${file} is too large`);
    return readFileSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Writes to a regular file. `create` throws `EEXIST` if there is one already. */
export function writeRegularFile(
  file: string,
  content: string | Uint8Array,
  how: Exclude<keyof typeof FLAGS, "read">,
): void {
  const descriptor = openRegularFile(file, how);
  try {
    writeFileSync(descriptor, content);
  } finally {
    closeSync(descriptor);
  }
}

const isFolder = (path: string): boolean =>
  statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;

/** Makes a folder and its parents. Node's own `recursive` never returns for a path below `/proc`. */
export function ensureFolder(folder: string, mode = 0o777): void {
  if (isFolder(folder)) return;
  if (dirname(folder) !== folder) ensureFolder(dirname(folder), mode);
  try {
    mkdirSync(folder, mode);
  } catch (error) {
    // Another process may have made it meanwhile.
    if (!isFolder(folder)) throw error;
  }
}
